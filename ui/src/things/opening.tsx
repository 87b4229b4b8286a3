import type { ReactNode } from "react";
import { create } from "zustand";

import { api, body } from "../api/client";
import { Confirm } from "../parts/Dialog";
import { complain } from "../parts/Toasts";
import { useText } from "../text";
import { plain } from "../text/format";

const useDoubt = create<{ path: string; reveal: boolean; question: string } | null>(() => null);

/** Opens a file. If it could be a program, `OpenQuestion` asks first. */
export function open(path: string, reveal = false): void {
  body(api.POST("/api/open", { body: { path, reveal } })).then(({ question }) => {
    if (question) useDoubt.setState({ path, reveal, question }, true);
  }, complain);
}

export function OpenQuestion(): ReactNode {
  const t = useText();
  const doubt = useDoubt();
  return (
    doubt && (
      <Confirm
        title={t("things_may_run")}
        verb={t("things_open_anyway")}
        action={() =>
          api.POST("/api/open", { body: { path: doubt.path, reveal: doubt.reveal, agreed: true } })
        }
        onClose={() => useDoubt.setState(null, true)}
      >
        {plain(doubt.question)}
      </Confirm>
    )
  );
}
