import { BookmarkPlus, FileText, RotateCcw } from "lucide-react";
import { memo, type ReactNode, useState } from "react";

import { CopyButton, IconButton, Spinner } from "../parts/Button";
import { Chip } from "../parts/Chip";
import { useText } from "../text";
import { isOver, type Turn } from "../turns/turn";
import { inWords } from "../turns/words";
import { focusComposer } from "./draft";
import { QuestionCard } from "./QuestionCard";
import { Reply } from "./Reply";
import { SaveRoutine } from "./SaveRoutine";
import { retry } from "./send";
import { Steps } from "./Steps";

interface Props {
  /** The conversation's. */
  name: string;
  turn: Turn;
}

export const TurnView = memo(function TurnView(props: Props & { isNewest: boolean }): ReactNode {
  const { name, turn } = props;
  const t = useText();
  const isShowingWork =
    turn.parts.at(-1)?.type === "prose" ||
    turn.questions.length ||
    turn.steps.some((it) => it.state === "running");
  return (
    <article className="turn" aria-busy={!isOver(turn) && !turn.questions.length}>
      <div className="said">
        {turn.attachments.map((attachment, at) => (
          <Chip key={at} icon={FileText} name={attachment} />
        ))}
        <p>{turn.text}</p>
      </div>
      <Steps steps={turn.steps} />
      {turn.questions.map((question) => (
        <QuestionCard key={question.id} name={name} question={question} />
      ))}
      <Reply {...props} />
      {isOver(turn) ? (
        <Afterword name={name} turn={turn} />
      ) : (
        !isShowingWork && (
          <p className="row details">
            <Spinner />
            {turn.phase === "planning" ? t("turn_planning") : t("turn_working")}
          </p>
        )
      )}
    </article>
  );
});

function Afterword({ name, turn }: Props): ReactNode {
  const t = useText();
  const [isSaving, setSaving] = useState(false);
  const { number, phase, steps, modelCalls } = turn;
  const reply = inWords(turn, t);
  const again = (): void => {
    void retry(name, turn);
    focusComposer();
  };
  return (
    <footer className="row afterword">
      {reply && <CopyButton value={reply} />}
      <IconButton icon={RotateCcw} label={t("turn_retry")} onClick={again} />
      {number && phase === "ok" && steps.length > 0 && (
        <IconButton icon={BookmarkPlus} label={t("turn_routine")} onClick={() => setSaving(true)} />
      )}
      {modelCalls !== undefined && (
        <span className="details">{t("turn_calls", { count: modelCalls })}</span>
      )}
      {isSaving && number && (
        <SaveRoutine conversation={name} turn={number} onClose={() => setSaving(false)} />
      )}
    </footer>
  );
}
