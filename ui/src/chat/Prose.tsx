// Markdown that a model wrote after reading strangers' text: no HTML, and nothing that loads.

import {
  Children,
  type ComponentProps,
  createContext,
  createElement,
  type ReactNode,
  use,
} from "react";
import Markdown, { type Components, type Options } from "react-markdown";
import breaks from "remark-breaks";
import cjkFriendly from "remark-cjk-friendly";
import gfm from "remark-gfm";

import { Link } from "../parts/Link";
import { useText } from "../text";
import { plain } from "../text/format";
import { open } from "../things/opening";
import { play } from "../things/Videos";
import { cite, type Piece } from "../turns/citations";
import type { Sources } from "../turns/things";
import { asMeant } from "./markdown/asMeant";

const SourcesContext = createContext<Sources>({ files: [], videos: [], watched: [], captions: [] });

// Korean writes ranges as 3~5, and puts particles right after **bold**.
const PLUGINS: NonNullable<Options["remarkPlugins"]> = [
  [gfm, { singleTilde: false }],
  cjkFriendly,
  breaks,
];

const citing = (tag: string) =>
  function Citing({ children, value }: Pick<ComponentProps<"li">, "children" | "value">) {
    const parts = tag === "td" ? Children.map(children, withBreaks) : children;
    return createElement(tag, { value }, <Cited sources={use(SourcesContext)}>{parts}</Cited>);
  };

/** A table's cell has no other way to break a line than `<br>`. */
const withBreaks = (part: ReactNode): ReactNode =>
  typeof part === "string"
    ? part.split(/<br ?\/?>/).flatMap((line, at) => (at ? [<br key={at} />, line] : line))
    : part;

const COMPONENTS: Components = {
  ...Object.fromEntries(["p", "li", "td", "em", "strong", "code"].map((tag) => [tag, citing(tag)])),
  ...Object.fromEntries(["h1", "h2", "h3", "h4", "h5", "h6"].map((tag) => [tag, citing("h2")])),
  a: ({ href, children }) => <Link to={href}>{children}</Link>,
  img: ({ src, alt }) => <Link to={src}>{alt}</Link>,
  table: ({ children }) => (
    <div className="table" tabIndex={0}>
      <table>{children}</table>
    </div>
  ),
  input: ({ checked }) => (checked ? "☑" : "☐"),
};

export function Prose({ text, sources }: { text: string; sources: Sources }): ReactNode {
  const footnoteLabel = useText()("turn_notes");
  return (
    <div className="prose">
      <SourcesContext value={sources}>
        <Markdown
          remarkPlugins={[...PLUGINS, [asMeant, sources.files.map((file) => file.name)]]}
          remarkRehypeOptions={{ footnoteLabel }}
          components={COMPONENTS}
        >
          {text}
        </Markdown>
      </SourcesContext>
    </div>
  );
}

/** Makes the names of files and the times in videos within its text open them. */
export function Cited({ sources, children }: { sources: Sources; children: ReactNode }): ReactNode {
  return Children.map(children, (child) =>
    typeof child === "string"
      ? cite(child, sources).map((piece, at) => <Citation key={at} piece={piece} />)
      : child,
  );
}

function Citation({ piece }: { piece: Piece }): ReactNode {
  const t = useText();
  if (!piece.file && piece.video === undefined) return piece.text;
  const follow = (): void => (piece.file ? open(piece.file.path) : play(piece.video, piece.second));
  // A real button is a box, which would not wrap with the sentence.
  return (
    <span
      role="button"
      tabIndex={0}
      className="citation"
      title={piece.file ? piece.file.path : t("things_play_from", { time: piece.text })}
      onClick={follow}
      onKeyDown={(event) => {
        if (event.key !== "Enter" && event.key !== " ") return;
        event.preventDefault();
        follow();
      }}
    >
      {plain(piece.text)}
    </span>
  );
}
