import type { ReactNode } from "react";

import type { Citation } from "../api/types";
import { useText } from "../text";
import { plain } from "../text/format";
import { open } from "../things/opening";
import { play } from "../things/Videos";
import { type Piece, piecesOf } from "./markdown/citations";

/** A plain text, whose citations open what they mean. */
export function Cited({ text, citations }: { text: string; citations?: Citation[] }): ReactNode {
  return piecesOf(text, citations).map((piece, at) => <CitedPiece key={at} {...piece} />);
}

export function CitedPiece({ text, citation }: Piece): ReactNode {
  const t = useText();
  if (!citation || !text) return text;
  const follow = (): void =>
    citation.type === "file" ? open(citation.file.path) : play(citation.id, citation.second);
  // A real button is a box, which would not wrap with the sentence.
  return (
    <span
      role="button"
      tabIndex={0}
      className="citation"
      title={citation.type === "file" ? citation.file.path : t("things_play_from", { time: text })}
      onClick={follow}
      onKeyDown={(event) => {
        if (event.key !== "Enter" && event.key !== " ") return;
        event.preventDefault();
        follow();
      }}
    >
      {plain(text)}
    </span>
  );
}
