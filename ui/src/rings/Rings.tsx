import { BellRing, CalendarCheck } from "lucide-react";
import type { ReactNode } from "react";

import { api } from "../api/client";
import { retry } from "../chat/send";
import { Button } from "../parts/Button";
import { complain, tell } from "../parts/Toasts";
import { chat, go } from "../route";
import { text, useText } from "../text";
import { begun } from "../turns/turn";
import { dismiss, keyOf, type Ring, useRings } from "./hear";

const MOST_SHOWN = 3;

export function Rings(): ReactNode {
  const t = useText();
  const rings = useRings();
  if (!rings.length) return null;
  return (
    <section className="rings" aria-label={t("rings")}>
      {rings.slice(0, MOST_SHOWN).map((ring) => (
        <Banner key={keyOf(ring)} ring={ring} />
      ))}
      {rings.length > MOST_SHOWN && (
        <Button onClick={() => dismiss(rings)}>
          {t("ring_dismiss_all", { count: rings.length })}
        </Button>
      )}
    </section>
  );
}

function Banner({ ring }: { ring: Ring }): ReactNode {
  const t = useText();
  const { kind, run, title, detail } = ring;
  return (
    <div className="ring" role="alert">
      {ring.rings ? <BellRing /> : <CalendarCheck />}
      <p>
        <strong>{title}</strong>
        {detail}
      </p>
      <div>
        {kind !== "plan" && (
          <Button onClick={() => void snooze(ring).catch(complain)}>{t("ring_snooze")}</Button>
        )}
        {run?.turn && (
          <Button onClick={() => open(ring)}>
            {run.outcome === "waiting" ? t("ring_answer") : t("ring_show")}
          </Button>
        )}
        <Button look="primary" onClick={() => dismiss([ring])}>
          {t("ring_dismiss")}
        </Button>
      </div>
    </div>
  );
}

async function snooze(ring: Ring): Promise<void> {
  await api.POST("/api/reminders/{id}/snooze", { params: { path: { id: ring.id } } });
  dismiss([ring]);
  tell(text("ring_snoozed"));
}

/** Goes to a scheduled command's turn. One that waits is tried again, which puts its question. */
function open(ring: Ring): void {
  const { run } = ring;
  if (!run?.turn) return;
  dismiss([ring]);
  go(chat(run.conversation));
  if (run.outcome === "waiting")
    void retry(run.conversation, { ...begun(ring.text, []), number: run.turn });
}
