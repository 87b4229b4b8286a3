// A turn as it is shown, whether it comes from the store or from a stream of events.

import type { Arguments, Report, Schema, TurnEvent } from "../api/types";

export interface Turn {
  /** Its place in the conversation, once it is stored. */
  number?: number;
  text: string;
  attachments: string[];
  source?: Schema["Source"];
  phase: "planning" | "working" | Schema["Status"];
  steps: Step[];
  questions: Question[];
  reply: string;
  /** Whether a model wrote the reply, in Markdown. */
  answered: boolean;
  error?: Report;
  notices: Report[];
  modelCalls?: number;
}

export interface Step {
  id: string;
  tool: string;
  /** What the plan says, which may be references. */
  planned: Arguments;
  calls: Arguments[];
  results: unknown[];
  state: "waiting" | "running" | "ok" | "failed" | "skipped";
  /** The part of the reply that puts its result into words. */
  said?: string;
  progress?: string;
  ms?: number;
}

export type Question = Extract<TurnEvent, { type: "confirm" | "elicit" }>;

export const isOver = (turn: Turn): boolean => !["planning", "working"].includes(turn.phase);

export const begun = (text: string, attachments: string[] = []): Turn => ({
  text,
  attachments,
  phase: "working",
  steps: [],
  questions: [],
  reply: "",
  answered: false,
  notices: [],
});

/** An answer that an earlier release stored may open with the model's thinking. */
const unthinking = (answer: string): string =>
  answer.replace(/^\s*<(think|thinking|thought|reasoning)>[^]*?<\/\1>\s*/, "");

export const stored = (past: Schema["PastTurn"]): Turn => ({
  ...begun(past.text, past.attachments),
  number: past.number,
  source: past.source,
  phase: past.status,
  steps: past.steps.map(storedStep),
  reply: past.answered ? unthinking(past.reply) : unthinking(past.unfinished) || past.reply,
  answered: past.answered || past.unfinished !== "",
  error: past.error ?? undefined,
  modelCalls: past.model_calls ?? undefined,
});

function storedStep(step: Schema["PastStep"]): Step {
  const planned = step.args;
  const wasStopped = ["declined", "denied", "cancelled"].includes(step.result as string);
  return {
    id: step.id,
    tool: step.tool,
    planned,
    calls: step.calls.length ? step.calls : [planned],
    results: step.each && Array.isArray(step.result) ? step.result : [step.result],
    state: step.ok ? "ok" : wasStopped ? "skipped" : "failed",
    said: step.said ?? undefined,
    ms: step.ms ?? undefined,
  };
}

/** The turn after one more event. */
export function fold(turn: Turn, event: TurnEvent): Turn {
  switch (event.type) {
    case "planning":
      return { ...turn, phase: "planning", questions: [] };
    case "plan": {
      // What an earlier plan left undone, this one replaces.
      const ran = turn.steps.filter((step) => step.state !== "waiting");
      return { ...turn, phase: "working", steps: [...ran, ...event.steps.map(plannedStep)] };
    }
    case "confirm":
    case "elicit":
      return { ...turn, questions: [...stillOpen(turn, event.step), event] };
    case "call":
      return advance(turn, event.step, (step) => ({
        state: "running",
        calls: [...step.calls, event.args],
      }));
    case "progress": {
      const share = event.total ? `${Math.round((100 * event.progress) / event.total)}%` : "";
      return change(turn, event.step, () => ({ progress: event.message ?? share }));
    }
    case "result":
      return advance(turn, event.step, ({ calls, results, ms = 0 }) => ({
        state: !event.ok ? "failed" : results.length + 1 < calls.length ? "running" : "ok",
        results: [...results, event.result],
        progress: undefined,
        ms: ms + event.ms,
      }));
    case "text":
      return { ...turn, reply: turn.reply + event.delta, answered: true };
    case "done":
      return {
        ...ended(turn, event.status, event.error ?? undefined),
        number: event.turn ?? undefined,
        reply: turn.answered ? turn.reply : event.reply,
        notices: event.notices ?? [],
        modelCalls: event.model_calls,
      };
  }
}

export function ended(turn: Turn, status: Schema["Status"], error?: Report): Turn {
  const settle = (step: Step): Step =>
    ["waiting", "running"].includes(step.state) ? { ...step, state: "skipped" } : step;
  return { ...turn, phase: status, error, questions: [], steps: turn.steps.map(settle) };
}

const plannedStep = ({ id, tool, args }: Schema["Step"]): Step => ({
  id,
  tool,
  planned: args,
  calls: [],
  results: [],
  state: "waiting",
});

/** A step that moves on has had its answer, perhaps from another window. So has any earlier one. */
const stillOpen = (turn: Turn, step: string): Question[] =>
  turn.questions.filter((question) => question.type === "elicit" && question.step !== step);

const advance: typeof change = (turn, id, update) => ({
  ...change(turn, id, update),
  questions: stillOpen(turn, id),
});

function change(turn: Turn, id: string, update: (step: Step) => Partial<Step>): Turn {
  const changed = turn.steps.findLast((step) => step.id === id);
  const steps = turn.steps.map((step) => (step === changed ? { ...step, ...update(step) } : step));
  return { ...turn, steps };
}
