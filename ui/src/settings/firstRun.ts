import { useIsMutating } from "@tanstack/react-query";
import { useEffect, useState } from "react";

import { api } from "../api/client";
import { useConversations, useFolders, useSettings } from "../api/queries";
import type { Schema } from "../api/types";

type Reached = Schema["Welcome"];

interface FirstRun {
  /** Absent until the home is known. */
  step?: "folders" | Reached;
  reach: (step: Reached) => Promise<void>;
}

/** How far the first run has come, by the home's note of it and by what the home holds. */
export function useFirstRun(): FirstRun {
  const settings = useSettings().data;
  const [folders, conversations] = [useFolders(), useConversations()];
  const isSaving = useIsMutating() > 0;
  // A home that can't be written to must not keep the user here.
  const [reached, setReached] = useState<Reached>();
  const noted = settings?.welcome;

  const judge = (): FirstRun["step"] => {
    if (noted === "over" || reached === "over") return "over";
    if (!settings || folders.isPending || conversations.isPending) return undefined;
    if (conversations.data?.length !== 0) return "over";
    if (reached ?? noted) return settings.model ? "over" : "model";
    return folders.data?.length === 0 ? "folders" : "over";
  };
  const step = judge();

  // Erasing all that a home holds doesn't make it a new one.
  const isUnnoted = step === "over" && noted !== "over" && reached !== "over" && !isSaving;
  useEffect(() => {
    if (isUnnoted) void note("over").then(() => setReached("over"));
  }, [isUnnoted]);

  return { step, reach: (next) => note(next).then(() => setReached(next)) };
}

const note = (welcome: Reached): Promise<unknown> =>
  api.PATCH("/api/settings", { body: { welcome } }).catch(() => undefined);
