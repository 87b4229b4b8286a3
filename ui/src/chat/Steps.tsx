import { Check, Circle, CircleHelp, CircleSlash, LoaderCircle, X } from "lucide-react";
import { Fragment, type ReactNode } from "react";

import type { Arguments } from "../api/types";
import { Disclosure } from "../parts/Disclosure";
import { Clipped } from "../parts/Values";
import { useText } from "../text";
import { caption, elapsed, fileName, plain, shown } from "../text/format";
import type { Step } from "../turns/turn";

const ICONS = {
  waiting: Circle,
  running: LoaderCircle,
  ok: Check,
  failed: X,
  skipped: CircleSlash,
  unfinished: CircleHelp,
};

export function Steps({ steps }: { steps: Step[] }): ReactNode {
  return (
    steps.length > 0 && (
      <ol className="steps">
        {steps.map((step, at) => (
          <li key={at}>
            <StepView step={step} />
          </li>
        ))}
      </ol>
    )
  );
}

function StepView({ step }: { step: Step }): ReactNode {
  const t = useText();
  const { tool, state, planned, calls, results, progress, ms } = step;
  const Icon = ICONS[state];
  const parts = [
    [t("turn_args"), calls.length ? calls : [planned]],
    [t("turn_result"), results],
  ] as const;
  const summary = (
    <>
      <Icon
        className={state === "running" ? "spinner" : state}
        role="img"
        aria-label={t(`turn_states.${state}`)}
      />
      <span className="tool">{caption(tool, t)}</span>
      <span className="line">
        {state === "unfinished"
          ? t("turn_states.unfinished")
          : (progress ?? subject(calls[0] ?? planned))}
      </span>
      {calls.length > 1 && <span className="time">+{calls.length - 1}</span>}
      {ms !== undefined && <span className="time">{elapsed(ms, t)}</span>}
    </>
  );
  return (
    <Disclosure className="step" summary={summary}>
      {parts.map(
        ([heading, values]) =>
          values.length > 0 && (
            <Fragment key={heading}>
              <p className="details">{heading}</p>
              <Clipped text={values.map(shown).join("\n")}>{(part) => <pre>{part}</pre>}</Clipped>
            </Fragment>
          ),
      )}
    </Disclosure>
  );
}

/** An ISO duration, an ISO date and time, or an RRULE. The reply says these in words. */
const CODED_TIME = /^(PT?(\d[\d.]*[YMWDHS]T?)+|\d{4}-\d\d-\d\dT\S+|FREQ=\S+)$/;

/** The argument that says most about a call: its first text that is no reference, id or time. */
function subject(args: Arguments): string {
  const texts = Object.entries(args).flatMap(([name, value]) =>
    typeof value === "string" && !value.includes("$.") && !/(_id|sort|cursor)$/.test(name)
      ? value
      : [],
  );
  const first = texts.find((text) => !CODED_TIME.test(text)) ?? "";
  // Of a path, only the end tells one from another.
  return plain((/^(~?\/|[A-Z]:\\)/.test(first) ? fileName(first) : first).slice(0, 120));
}
