import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";

import { api, body } from "../api/client";
import type { Schema } from "../api/types";
import { CopyButton } from "../parts/Button";
import { Trouble } from "../parts/Trouble";
import { useText } from "../text";

const CLIENTS: Record<Schema["Client"], string> = {
  "claude-desktop": "Claude Desktop",
  "claude-code": "Claude Code",
  cursor: "Cursor",
  vscode: "VS Code",
  codex: "Codex",
  gemini: "Gemini CLI",
  kiro: "Kiro",
  windsurf: "Windsurf",
  zed: "Zed",
};

export function Agents(): ReactNode {
  const t = useText();
  const [client, setClient] = useState<Schema["Client"]>("claude-desktop");
  const { data, error } = useQuery({
    queryKey: ["connect", client],
    queryFn: () => body(api.GET("/api/connect/{client}", { params: { path: { client } } })),
    placeholderData: keepPreviousData,
  });
  return (
    <>
      <p className="muted">{t("agents_lead")}</p>
      <div className="field">
        <label htmlFor="client">{t("agents_client")}</label>
        <select
          id="client"
          value={client}
          onChange={({ target }) => setClient(target.value as Schema["Client"])}
        >
          {Object.entries(CLIENTS).map(([id, name]) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </select>
      </div>
      <Trouble error={error} />
      {data && (
        <div className="stack">
          <pre>{data.block}</pre>
          <p className="details">{t("agents_file", { path: data.file })}</p>
          <CopyButton value={data.block} caption={t("agents_copy")} />
        </div>
      )}
    </>
  );
}
