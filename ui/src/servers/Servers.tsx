import { Download, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";

import { useServers } from "../api/queries";
import { Button } from "../parts/Button";
import { Header } from "../parts/Header";
import { Trouble } from "../parts/Trouble";
import type { ServerTask } from "../route";
import { useText } from "../text";
import { AddServer } from "./AddServer";
import { Export } from "./Export";
import { Server } from "./Server";

export function Servers({ wanted, task }: { wanted: string | null; task?: ServerTask }): ReactNode {
  const t = useText();
  const { data: servers, error } = useServers();
  const [isAdding, setAdding] = useState(false);
  const [isExporting, setExporting] = useState(false);
  return (
    <>
      <Header title={t("servers_title")} />
      <div className="screen">
        <div className="column stack loose">
          <p className="muted">{t("servers_lead")}</p>
          <div className="row wrap">
            <Button look="primary" icon={Plus} onClick={() => setAdding(true)}>
              {t("servers_add")}
            </Button>
            <Button icon={Download} disabled={!servers?.length} onClick={() => setExporting(true)}>
              {t("servers_export")}
            </Button>
          </div>
          <Trouble error={error} />
          {servers && (
            <ul className="list">
              {servers.map((server) => (
                <Server
                  key={server.name}
                  server={server}
                  task={server.name === wanted ? task : undefined}
                />
              ))}
              {!servers.length && <li className="muted">{t("servers_none")}</li>}
            </ul>
          )}
        </div>
      </div>
      {isAdding && <AddServer onClose={() => setAdding(false)} />}
      {isExporting && <Export onClose={() => setExporting(false)} />}
    </>
  );
}
