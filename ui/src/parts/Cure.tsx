import { Plus } from "lucide-react";
import type { ReactNode } from "react";

import { addFolders, useChange, useSettings } from "../api/queries";
import type { Report } from "../api/types";
import { server, SERVERS, settings } from "../route";
import { useText } from "../text";
import { plain } from "../text/format";
import { Button } from "./Button";
import { PageLink } from "./PageLink";
import { Trouble } from "./Trouble";

/** The way to put a fault right, for a place that has no controls of its own for it. */
export function Cure({ cure }: Pick<Report, "cure">): ReactNode {
  const t = useText();
  if (!cure) return null;
  switch (cure.type) {
    case "set_up_model":
    case "use_provider":
    case "choose_model":
    case "enter_key":
      return <ToModel />;
    case "test_server":
    case "enable_server":
    case "sign_in":
    case "accept_tools":
    case "edit_server":
    case "allow_private":
    case "set_client_id":
      return (
        <PageLink to={server(cure.server, SERVER_TASKS[cure.type])}>
          {t(`cures.${cure.type}`)}
        </PageLink>
      );
    case "add_folder":
      if (cure.path) return <AddFolder path={cure.path} />;
      return <PageLink to={settings("folders")}>{t("cures.add_folder")}</PageLink>;
    case "remove_folder":
    case "list_folders":
    case "index":
      return <PageLink to={settings("folders")}>{t("cures.list_folders")}</PageLink>;
    case "list_servers":
    case "list_tools":
      return <PageLink to={SERVERS}>{t("cures.list_servers")}</PageLink>;
    case "list_grants":
      return <PageLink to={settings("log")}>{t("log_grants")}</PageLink>;
    case "list_routines":
      return <PageLink to={settings("routines")}>{t("cures.list_routines")}</PageLink>;
    case "run_doctor_online":
      return <PageLink to={settings("general")}>{t("cures.run_doctor")}</PageLink>;
    // These repeat a request, so whoever made it offers them.
    case "attach":
    case "replace":
      return null;
    // These are done outside the page.
    case "install":
    case "set_variable":
    case "run_doctor":
    case "choose_port":
    case "get_token":
    case "rotate_token":
      return null;
  }
}

const SERVER_TASKS = {
  test_server: "show",
  enable_server: "show",
  sign_in: "sign-in",
  accept_tools: "tools",
  edit_server: "edit",
  allow_private: "edit",
  set_client_id: "edit",
} as const;

function ToModel(): ReactNode {
  const t = useText();
  const hasModel = Boolean(useSettings().data?.model);
  return (
    <PageLink to={settings("model")}>
      {t(hasModel ? "cures.change_model" : "cures.add_model")}
    </PageLink>
  );
}

/** It names the whole path, which a model may have chosen. */
function AddFolder({ path }: { path: string }): ReactNode {
  const t = useText();
  const add = useChange(() => addFolders([path]));
  if (add.isSuccess) return <PageLink to={settings("folders")}>{t("cures.folder_added")}</PageLink>;
  return (
    <>
      <Button icon={Plus} busy={add.isPending} onClick={() => add.mutate()}>
        {t("cure_add_this_folder", { path: plain(path) })}
      </Button>
      <Trouble error={add.error} />
    </>
  );
}
