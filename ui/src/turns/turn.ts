// A turn as it is shown, whether it comes from the store or from a stream of events.

import type { Arguments, Order, Part, Report, Schema, TurnEvent } from "../api/types";

export interface Turn {
  /** Its place in the conversation, once it is stored. */
  number?: number;
  text: string;
  attachments: string[];
  phase: "planning" | "working" | Schema["Status"];
  steps: Step[];
  questions: Question[];
  parts: Part[];
  notices: Report[];
  modelCalls?: number;
  /** What this page sent for it. Once it is stored, the service knows. */
  order?: Order;
}

export interface Step {
  id: string;
  tool: string;
  /** What the plan says, which may be references. */
  planned: Arguments;
  calls: Arguments[];
  results: unknown[];
  state: "waiting" | "running" | Schema["StepState"];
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
  parts: [],
  notices: [],
});

export function ordered(order: Order): Turn {
  const names = order.attachments?.map(({ name }) => name);
  return { ...begun(order.text ?? order.routine?.name ?? "", names), order };
}

export const stored = (past: Schema["PastTurn"]): Turn => ({
  ...begun(past.text, past.attachments),
  number: past.number,
  phase: past.status,
  steps: past.steps.map(storedStep),
  parts: past.parts,
  modelCalls: past.model_calls ?? undefined,
});

const storedStep = (step: Schema["PastStep"]): Step => ({
  id: step.id,
  tool: step.tool,
  planned: step.args,
  calls: step.calls,
  results: step.each && Array.isArray(step.result) ? step.result : [step.result],
  state: step.state,
  ms: step.ms ?? undefined,
});

/** The turn after one more event. */
export function fold(turn: Turn, event: TurnEvent): Turn {
  switch (event.type) {
    case "planning":
      return { ...turn, phase: "planning", questions: [] };
    case "plan": {
      // What an earlier plan left undone, this one replaces.
      const ran = turn.steps.filter((step) => step.state !== "waiting");
      // The steps of a plan for later show in the turn that runs them.
      const added = event.at || event.repeat ? [] : event.steps.map(plannedStep);
      return { ...turn, phase: "working", steps: [...ran, ...added] };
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
    case "result": {
      // Only the end tells which results the reply shows, but a picture is always among them.
      const pictures = event.views?.filter((view) => view.type === "pictures") ?? [];
      const parts = [...turn.parts, ...pictures.map((view) => ({ ...view, text: "" }))];
      return advance({ ...turn, parts }, event.step, ({ calls, results, ms = 0 }) => ({
        state: !event.ok ? "failed" : results.length + 1 < calls.length ? "running" : "ok",
        results: [...results, event.result],
        progress: undefined,
        ms: ms + event.ms,
      }));
    }
    case "text": {
      const last = turn.parts.at(-1);
      const [before, written] =
        last?.type === "prose" ? [turn.parts.slice(0, -1), last.text] : [turn.parts, ""];
      return {
        ...turn,
        parts: [...before, { type: "prose", text: written + event.delta, unfinished: true }],
      };
    }
    case "done":
      return {
        ...ended(turn, event.status, event.parts),
        number: event.turn ?? undefined,
        notices: event.notices ?? [],
        modelCalls: event.model_calls,
      };
  }
}

/** For a turn whose end will never be heard. */
export const lost = (turn: Turn, report: Report): Turn =>
  ended(turn, "failed", [...turn.parts, { type: "problem", text: report.message, report }]);

function ended(turn: Turn, status: Schema["Status"], parts: Part[]): Turn {
  const settle = ({ state, ...step }: Step): Step => ({
    ...step,
    state: state === "waiting" ? "skipped" : state === "running" ? "unfinished" : state,
  });
  return { ...turn, phase: status, parts, questions: [], steps: turn.steps.map(settle) };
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
