import { type ReactNode, useLayoutEffect } from "react";

import { useConnection } from "./api/client";
import { useConversations, useFolders, useSettings } from "./api/queries";
import { Frame } from "./Frame";
import { useLocal } from "./local";
import { Button } from "./parts/Button";
import { guardPresses } from "./parts/presses";
import { Toasts } from "./parts/Toasts";
import { Trouble } from "./parts/Trouble";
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
        {connection === "down" && <p className="banner">{t.connection.down}</p>}
      </div>
      {connection === "signed-out" ? (
        <Notice title={t.connection.signedOut}>
          <p>{t.connection.signedOutWhy}</p>
        </Notice>
      ) : (
        <SignedIn />
      )}
      <OpenQuestion />
      <Toasts />
    </div>
  );
}

function SignedIn(): ReactNode {
  const t = useText();
  const isUp = useConnection() === "up";
  const settings = useSettings();
  const folders = useFolders();
  const conversations = useConversations();
  const welcome = useLocal((local) => local.welcome);

  const spoken = settings.data?.spoken;
  useLayoutEffect(() => spoken && speak(spoken), [spoken]);

  const isKnown = settings.isSuccess && !folders.isPending && !conversations.isPending;
  const isFresh = folders.data?.length === 0 && conversations.data?.length === 0;
  // Settled once, since the first step already makes the home a used one.
  useLayoutEffect(() => {
    if (isKnown && !welcome && !isWidget)
      useLocal.setState({ welcome: isFresh ? "folders" : "over" });
  }, [isKnown, isFresh, welcome]);

  if (settings.error && isUp && !settings.isFetching) {
    return (
      <Notice title={t.connection.broken}>
        <Trouble error={settings.error} />
        <Button onClick={() => void settings.refetch()}>{t.connection.retry}</Button>
      </Notice>
    );
  }
  if (!settings.data) return null;
  if (isWidget || welcome === "over") return <Frame />;
  return welcome && <Welcome step={welcome} settings={settings.data} />;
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
