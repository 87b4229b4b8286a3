import type { ReactNode } from "react";

import type { Schema, View } from "../api/types";
import { CopyButton } from "../parts/Button";
import { Link } from "../parts/Link";
import { useText } from "../text";
import { plain } from "../text/format";
import { Items } from "./Items";

/** A sum, a time, the weather or the like. */
export function Answer({ name, answer }: { name: string; answer: View<"answer"> }): ReactNode {
  const { value, caption, details, credit } = answer;
  return (
    <figure className="answer">
      <figcaption className="muted">{plain(caption)}</figcaption>
      <div className="row">
        <p className="value grow">{plain(value)}</p>
        <CopyButton value={value} />
      </div>
      <Items name={name} items={details} />
      {credit && (
        <p className="details">
          <Link to={credit.url}>{plain(credit.title)}</Link>
        </p>
      )}
    </figure>
  );
}

export function Sources({ links }: { links: Schema["Link"][] }): ReactNode {
  const t = useText();
  if (!links.length) return null;
  return (
    <ol className="sources details" aria-label={t("things_sources")}>
      {links.map(({ title, url }, at) => (
        <li key={at}>
          <Link to={url}>{plain(title || url)}</Link>
        </li>
      ))}
    </ol>
  );
}
