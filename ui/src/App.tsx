import { type ReactNode, useLayoutEffect } from "react";

import { useConnection } from "./api/client";
import { useSettings } from "./api/queries";
import { Frame } from "./Frame";
import { Button } from "./parts/Button";
import { guardPresses } from "./parts/presses";
import { Toasts } from "./parts/Toasts";
import { Trouble } from "./parts/Trouble";
import { Rings } from "./rings/Rings";
import { useFirstRun } from "./settings/firstRun";
import { Welcome } from "./settings/Welcome";
import { isWidget } from "./shell";
import { speak, useText } from "./text";
import { OpenQuestion } from "./things/opening";

export function App(): ReactNode {
  const t = useText();
  const connection = useConnection();
  useLayoutEffect(guardPresses, []);
  return (
    <div className={isWidget ? "app widget" : "app"}>
      <div role="status">
        {connection === "down" && <p className="banner">{t("connection_down")}</p>}
      </div>
      {connection === "signed-out" ? (
        <Notice title={t("connection_signed_out")}>
          <p>{t("connection_signed_out_why")}</p>
        </Notice>
      ) : (
        <SignedIn />
      )}
      <OpenQuestion />
      <Rings />
      <Toasts />
    </div>
  );
}

function SignedIn(): ReactNode {
  const t = useText();
  const isUp = useConnection() === "up";
  const settings = useSettings();
  const { step, reach } = useFirstRun();

  const spoken = settings.data?.spoken;
  useLayoutEffect(() => spoken && speak(spoken), [spoken]);

  if (settings.error && isUp && !settings.isFetching) {
    return (
      <Notice title={t("connection_broken")}>
        <Trouble error={settings.error} />
        <Button onClick={() => void settings.refetch()}>{t("connection_retry")}</Button>
      </Notice>
    );
  }
  if (!settings.data) return null;
  if (isWidget || step === "over") return <Frame />;
  return step && <Welcome step={step} settings={settings.data} reach={reach} />;
}

function Notice({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <main className="lobby">
      <div className="stack">
        <img src="/icon.svg" alt="" />
        <h1>{title}</h1>
        {children}
      </div>
    </main>
  );
}
