import { MessageCircleQuestion, ShieldQuestion } from "lucide-react";
import { type ReactNode, useEffect, useId, useRef } from "react";

import { api, reportOf } from "../api/client";
import type { Schema } from "../api/types";
import { Button } from "../parts/Button";
import { settle } from "../parts/presses";
import { complain } from "../parts/Toasts";
import { Values } from "../parts/Values";
import { useText } from "../text";
import { caption, plain } from "../text/format";
import { dismissQuestion } from "../turns/live";
import type { Question } from "../turns/turn";
import { draftOf, focusComposer } from "./draft";
import { ElicitationForm } from "./ElicitationForm";

export function QuestionCard({ name, question }: { name: string; question: Question }): ReactNode {
  const t = useText();
  const heading = useId();
  const card = useRef<HTMLElement>(null);
  // The card takes the focus, and never a button: an Enter that was on its way must allow nothing.
  useEffect(() => {
    if (!draftOf(name).text) card.current?.focus();
  }, [name]);

  const params = { path: { id: question.id } };
  const conclude = async (answering: Promise<unknown>): Promise<void> => {
    try {
      await answering;
    } catch (error) {
      // Otherwise it was answered in another window.
      if (reportOf(error).kind !== "not_found") return complain(error);
    }
    dismissQuestion(name, question.id);
    focusComposer();
  };
  const isOurs = question.type === "confirm";
  return (
    <section ref={card} className="question stack" tabIndex={-1} aria-labelledby={heading}>
      <h2 id={heading} className="row">
        {isOurs ? <ShieldQuestion /> : <MessageCircleQuestion />}
        {isOurs ? t("question_title") : t("question_asks", { server: question.server })}
      </h2>
      {isOurs ? (
        <Permission
          question={question}
          onAnswer={(answer) =>
            void conclude(api.POST("/api/confirm/{id}", { params, body: { answer } }))
          }
        />
      ) : (
        <ElicitationForm
          question={question}
          onReply={(body) => void conclude(api.POST("/api/reply/{id}", { params, body }))}
        />
      )}
    </section>
  );
}

interface PermissionProps {
  question: Extract<Question, { type: "confirm" }>;
  onAnswer: (answer: Schema["Answer"]) => void;
}

function Permission({ question, onAnswer }: PermissionProps): ReactNode {
  const t = useText();
  const { tool, calls, why, answers } = question;
  return (
    <>
      <div className="well">
        <strong>{caption(tool, t)}</strong>
        {calls.map((call, at) =>
          Object.keys(call).length ? (
            <Values key={at} of={call} />
          ) : (
            <p key={at} className="muted">
              {t("question_no_args")}
            </p>
          ),
        )}
      </div>
      <p>{plain(why)}</p>
      <div ref={settle} className="row wrap">
        {answers.map((answer) => (
          <Button
            key={answer}
            look={answer === "once" ? "primary" : "plain"}
            onClick={() => onAnswer(answer)}
          >
            {t(`question_answers.${answer}`)}
          </Button>
        ))}
      </div>
    </>
  );
}
