import { Paperclip } from "lucide-react";
import type { ReactNode } from "react";

import type { Citation, FileCard, Part, Report } from "../api/types";
import { Button } from "../parts/Button";
import { Cure } from "../parts/Cure";
import { FileButton } from "../parts/FileButton";
import { Trouble } from "../parts/Trouble";
import { Clipped } from "../parts/Values";
import { useText } from "../text";
import { explained } from "../text/format";
import { Answer, Sources } from "../things/Answer";
import { Files, Guesses } from "../things/Files";
import { Items } from "../things/Items";
import { PictureCard } from "../things/Pictures";
import { Videos } from "../things/Videos";
import type { Turn } from "../turns/turn";
import { Cited } from "./Cited";
import { editPicture } from "./draft";
import { Offer } from "./Offer";
import { Prose } from "./Prose";
import { retry } from "./send";

interface Props {
  /** The conversation's. */
  name: string;
  turn: Turn;
}

export function Reply(props: Props & { isNewest: boolean }): ReactNode {
  return props.turn.parts.map((part, at) => <PartView key={at} {...props} part={part} />);
}

function PartView(props: Props & { isNewest: boolean; part: Part }): ReactNode {
  const { name, turn, isNewest, part } = props;
  switch (part.type) {
    case "question":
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
      return part.items.length ? <Items name={name} items={part.items} /> : <p>{part.text}</p>;
    case "answer":
      return <Answer name={name} answer={part} />;
    case "sources":
      return <Sources links={part.links} />;
    case "offer":
      return <Offer name={name} choices={part.choices} isOpen={isNewest} />;
    case "notice":
    case "problem":
      // An offer stands in its place.
      if (!part.text) return null;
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
