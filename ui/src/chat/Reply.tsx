import { Paperclip } from "lucide-react";
import type { ReactNode } from "react";

import type { Citation, FileCard, Part, Report } from "../api/types";
import { Button } from "../parts/Button";
import { Cure } from "../parts/Cure";
import { FileButton } from "../parts/FileButton";
import { Trouble } from "../parts/Trouble";
import { Clipped } from "../parts/Values";
import { useText } from "../text";
import { explained, plain } from "../text/format";
import { Files, Guesses } from "../things/Files";
import { PictureCard } from "../things/Pictures";
import { Videos } from "../things/Videos";
import type { Turn } from "../turns/turn";
import { Cited } from "./Cited";
import { editPicture } from "./draft";
import { Prose } from "./Prose";
import { retry } from "./send";

interface Props {
  /** The conversation's. */
  name: string;
  turn: Turn;
}

export function Reply({ name, turn }: Props): ReactNode {
  return turn.parts.map((part, at) => <PartView key={at} name={name} turn={turn} part={part} />);
}

function PartView({ name, turn, part }: Props & { part: Part }): ReactNode {
  switch (part.type) {
    case "text":
      return (
        part.text && (
          <Clipped text={part.text}>
            {(shown) => (
              <p className="reply">
                <Cited text={shown} citations={part.citations} />
              </p>
            )}
          </Clipped>
        )
      );
    case "prose":
      return (
        <>
          <Prose text={part.text} citations={part.citations} />
          <Files files={filesOf(part.citations)} />
        </>
      );
    case "files":
      return part.files.length ? <Files files={part.files} more={part.more} /> : <p>{part.text}</p>;
    case "guesses":
      return <Guesses files={part.files} />;
    case "videos":
      return part.videos.length ? <Videos videos={part.videos} /> : <p>{part.text}</p>;
    case "pictures":
      return part.pictures.map((picture, at) => (
        <PictureCard key={at} picture={picture} onEdit={(it) => editPicture(name, it)} />
      ));
    case "list":
      if (!part.items.length) return <p>{part.text}</p>;
      return (
        <ul className="items">
          {part.items.map(({ title, detail }, at) => (
            <li key={at}>
              {plain(title)} {detail && <span className="details">{plain(detail)}</span>}
            </li>
          ))}
        </ul>
      );
    case "notice":
    case "problem":
      return (
        <Shortfall
          name={name}
          turn={turn}
          report={part.report}
          isFault={part.type === "problem" && !EXPECTED.includes(part.report.kind)}
        />
      );
    default:
      return part satisfies never;
  }
}

function filesOf(citations: Citation[] = []): FileCard[] {
  const files = citations.flatMap((it) => (it.type === "file" ? it.file : []));
  return [...new Map(files.map((file) => [file.path, file])).values()];
}

/** Endings that the user chose, which need no alarm. */
const EXPECTED: Report["kind"][] = ["cancelled", "declined", "needs_model"];

function Shortfall({
  name,
  turn,
  report,
  isFault,
}: Props & { report: Report; isFault: boolean }): ReactNode {
  const t = useText();
  const cure =
    report.cure?.type === "attach" ? (
      <FileButton multiple onFiles={(files) => void retry(name, turn, files)}>
        {(choose) => (
          <Button icon={Paperclip} onClick={choose}>
            {t("cures.attach")}
          </Button>
        )}
      </FileButton>
    ) : (
      <Cure cure={report.cure} />
    );
  if (isFault) return <Trouble report={report}>{cure}</Trouble>;
  return (
    <div className="muted remark">
      {explained(report, t)} {cure}
    </div>
  );
}
