import type { ReactNode } from "react";

import { isRecord, type Report } from "../api/types";
import { Disclosure } from "../parts/Disclosure";
import { PageLink } from "../parts/PageLink";
import { isForTerminal, Trouble } from "../parts/Trouble";
import { Clipped } from "../parts/Values";
import { SERVERS, settings } from "../route";
import { text, useText } from "../text";
import { plain } from "../text/format";
import { Files } from "../things/Files";
import { PictureCard } from "../things/Pictures";
import { Videos } from "../things/Videos";
import { cite } from "../turns/citations";
import { receivedPictures, type Sources, sourcesOf, type Things, thingsOf } from "../turns/things";
import { isOver, type Turn } from "../turns/turn";
import { editPicture } from "./draft";
import { Cited, Prose } from "./Prose";

/** The built-in tools whose text a model writes. */
const WRITERS = ["summarize_video", "compose"];

/** The faults that end with what another program printed. */
const QUOTING = /^(server|login|tool|hook|model)_/;

export function Reply({ name, turn }: { name: string; turn: Turn }): ReactNode {
  const sources = sourcesOf(turn);
  const { words, things } = takeApart(turn, sources);
  const isProse = turn.answered || turn.steps.some((it) => it.said && WRITERS.includes(it.tool));
  return (
    <>
      {words &&
        (isProse ? (
          <Prose text={words} sources={sources} />
        ) : (
          <Clipped text={words}>
            {(part) => (
              <p className="reply">
                <Cited sources={{ ...sources, files: [] }}>{part}</Cited>
              </p>
            )}
          </Clipped>
        ))}
      {things.map((it, at) => (
        <ThingsView key={at} name={name} things={it} />
      ))}
      {turn.error && <Ending error={turn.error} hasFiles={sources.files.length > 0} />}
    </>
  );
}

/** A reply lists results and errors in words. Here cards take their place, and the rest stays. */
function takeApart(turn: Turn, sources: Sources): { words: string; things: Things[] } {
  let words = turn.reply;
  const things: Things[] = [];
  for (const step of turn.steps) {
    const received = receivedPictures(step);
    const own = thingsOf(step, turn);
    if (received.length) things.push({ kind: "pictures", pictures: received });
    if (!own && !step.tool.includes("/")) {
      // A note names a command for what the page has a screen for, or does by itself.
      const instead = step.tool === "index_files" ? "" : text("things_no_folders");
      for (const { note } of step.results.filter(isRecord)) {
        if (typeof note === "string" && isForTerminal(note)) words = words.replace(note, instead);
      }
    }
    for (const { path } of received) words = words.replace(path, "");
    if (own && ((step.said && !turn.answered) || own.kind === "pictures")) {
      things.push(own);
      if (step.said && !turn.answered) words = words.replace(step.said, "");
    }
  }
  if (turn.answered && isOver(turn)) {
    const files = [...new Set(cite(words, sources).flatMap((piece) => piece.file ?? []))];
    if (files.length) things.push({ kind: "files", files, more: 0 });
  }
  for (const part of [turn.error?.message, turn.error?.hint]) words = words.replace(part ?? "", "");
  return { words: words.trim(), things };
}

function ThingsView({ name, things }: { name: string; things: Things }): ReactNode {
  switch (things.kind) {
    case "files":
      return <Files files={things.files} more={things.more} near={things.near} />;
    case "videos":
      return <Videos videos={things.videos} />;
    case "pictures":
      return things.pictures.map((picture, at) => (
        <PictureCard key={at} picture={picture} onEdit={(it) => editPicture(name, it)} />
      ));
  }
}

/** Why a turn fell short. */
function Ending({ error, hasFiles }: { error: Report; hasFiles: boolean }): ReactNode {
  const t = useText();
  switch (error.code) {
    case "cancelled":
      return <p className="muted">{t("turn_stopped")}</p>;
    case "declined":
      return <p className="muted">{error.message}</p>;
    case "needs_model":
      return (
        <p className="muted">
          {hasFiles ? t("turn_needs_model_files") : t("turn_needs_model")}{" "}
          <PageLink to={settings("model")}>{t("turn_add_model")}</PageLink>
        </p>
      );
  }
  return <Fault report={error} />;
}

/** A fault, with the screen on which it can be put right. */
export function Fault({ report }: { report: Report }): ReactNode {
  const t = useText();
  const cures = [
    [/^model_|^image_.*key/, settings("model"), t("turn_to_model")],
    [/^server_|^login_/, SERVERS, t("turn_to_servers")],
    [/^not_indexed$/, settings("folders"), t("turn_to_folders")],
  ] as const;
  const cure = cures.find(([codes]) => codes.test(report.code));
  const link = cure && <PageLink to={cure[1]}>{cure[2]}</PageLink>;
  const [message = "", ...output] = report.message.trim().split("\n");
  if (!output.length || !QUOTING.test(report.code))
    return <Trouble report={report}>{link}</Trouble>;
  return (
    <Trouble report={{ ...report, message }}>
      {link}
      <Disclosure summary={t("turn_details")}>
        <pre>{plain(output.join("\n"))}</pre>
      </Disclosure>
    </Trouble>
  );
}
