// Markdown that a model wrote after reading strangers' text: no HTML, and nothing that loads.

import { Children, createContext, type ComponentProps, type ReactNode, use } from "react";
import Markdown, { type Components, type Options } from "react-markdown";
import breaks from "remark-breaks";
import cjkFriendly from "remark-cjk-friendly";
import gfm from "remark-gfm";

import type { Citation } from "../api/types";
import { Link } from "../parts/Link";
import { useText } from "../text";
import { CitedPiece } from "./Cited";
import { asMeant } from "./markdown/asMeant";
import { type Piece, piecesOf, shielded } from "./markdown/citations";

const Pieces = createContext<Piece[]>([]);

// Korean writes ranges as 3~5, and puts particles right after **bold**.
const PLUGINS: Options["remarkPlugins"] = [
  [gfm, { singleTilde: false }],
  cjkFriendly,
  breaks,
  asMeant,
];

/** A table's cell has no other way to break a line than `<br>`. */
const withBreaks = (part: ReactNode): ReactNode =>
  typeof part === "string"
    ? part.split(/<br ?\/?>/).flatMap((line, at) => (at ? [<br key={at} />, line] : line))
    : part;

const COMPONENTS: Components = {
  ...Object.fromEntries(["h1", "h2", "h3", "h4", "h5", "h6"].map((tag) => [tag, Heading])),
  data: Restored,
  a: ({ href, children }) => <Link to={href}>{children}</Link>,
  img: ({ src, alt }) => <Link to={src}>{alt}</Link>,
  table: ({ children }) => (
    <div className="table" tabIndex={0}>
      <table>{children}</table>
    </div>
  ),
  td: ({ children }) => <td>{Children.map(children, withBreaks)}</td>,
  input: ({ checked }) => (checked ? "☑" : "☐"),
};

export function Prose({ text, citations }: { text: string; citations?: Citation[] }): ReactNode {
  const t = useText();
  const pieces = piecesOf(text, citations);
  const { source, restore } = shielded(pieces);
  return (
    <div className="prose">
      <Pieces value={pieces}>
        <Markdown
          remarkPlugins={PLUGINS}
          rehypePlugins={[restore]}
          remarkRehypeOptions={{ footnoteLabel: t("turn_notes") }}
          components={COMPONENTS}
        >
          {source}
        </Markdown>
      </Pieces>
    </div>
  );
}

function Heading({ children }: { children?: ReactNode }): ReactNode {
  return <h2>{children}</h2>;
}

function Restored({ value }: ComponentProps<"data">): ReactNode {
  const { text = "", citation } = use(Pieces)[Number(value)] ?? {};
  // A model may have escaped the marks in a name.
  const name = citation?.type === "file" && citation.file.name;
  return <CitedPiece text={text.replaceAll("\\", "") === name ? name : text} citation={citation} />;
}
