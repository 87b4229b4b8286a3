// A server's own question, as a form made from the JSON Schema of each field.

import { type ReactNode, useId } from "react";

import type { Schema } from "../api/types";
import { Button } from "../parts/Button";
import { Link } from "../parts/Link";
import { settle } from "../parts/presses";
import { useText } from "../text";
import type { Question } from "../turns/turn";

interface Options {
  enum?: string[];
  enumNames?: string[];
  oneOf?: { const: string; title?: string }[];
  anyOf?: { const: string; title?: string }[];
}

interface Shape extends Options {
  type?: string;
  title?: string;
  description?: string;
  default?: string | number | boolean | string[];
  format?: string;
  minimum?: number;
  maximum?: number;
  minLength?: number;
  maxLength?: number;
  items?: Options;
}

interface Props {
  question: Extract<Question, { type: "elicit" }>;
  onReply: (reply: Schema["Filled"]) => void;
}

const INPUTS = new Map([
  ["email", "email"],
  ["uri", "url"],
  ["date", "date"],
  ["date-time", "datetime-local"],
]);

export function ElicitationForm({ question: { message, fields, url }, onReply }: Props): ReactNode {
  const t = useText();
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        const form = new FormData(event.currentTarget);
        const values = fields.map((field, at) => [
          field.name,
          valueOf(field, form.getAll(`f${at}`)),
        ]);
        onReply({
          action: "accept",
          content: Object.fromEntries(values) as Record<string, unknown>,
        });
      }}
    >
      <p className="reply">{message}</p>
      {url && (
        <p>
          <Link to={url}>{url}</Link>
        </p>
      )}
      {/* By place, since a control called `action` would hide the form's own property. */}
      {fields.map((field, at) => (
        <Control key={at} name={`f${at}`} field={field} />
      ))}
      <div ref={settle} className="row wrap">
        <Button type="submit" look="primary">
          {fields.length ? t.question.accept : t.question.agree}
        </Button>
        <Button onClick={() => onReply({ action: "decline" })}>{t.question.decline}</Button>
      </div>
    </form>
  );
}

function Control({ name, field }: { name: string; field: Schema["Field"] }): ReactNode {
  const t = useText();
  const id = useId();
  const shape = shapeOf(field);
  const options = optionsOf(shape.items ?? shape);
  const title = asText(shape.title) || field.name;
  const label = field.required ? title : `${title} (${t.optional})`;
  const help = <p className="details">{asText(shape.description)}</p>;
  const common = { id, name, required: field.required, defaultValue: asText(shape.default) };

  if (shape.type === "boolean" || shape.type === "array") {
    const boxes = shape.type === "array" ? options : [["true", title] as const];
    const defaults = [shape.default].flat().map(String);
    return (
      <fieldset className="field">
        <legend className={shape.type === "array" ? undefined : "unseen"}>{label}</legend>
        {boxes.map(([value, caption]) => (
          <label key={value} className="tick">
            <input
              type="checkbox"
              name={name}
              value={value}
              defaultChecked={defaults.includes(value)}
            />
            {caption}
          </label>
        ))}
        {help}
      </fieldset>
    );
  }
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {options.length ? (
        <select {...common}>
          <option value="">{t.question.choose}</option>
          {options.map(([value, caption]) => (
            <option key={value} value={value}>
              {caption}
            </option>
          ))}
        </select>
      ) : (
        <input
          {...common}
          type={isNumber(shape) ? "number" : INPUTS.get(shape.format ?? "")}
          step={shape.type === "number" ? "any" : undefined}
          min={shape.minimum}
          max={shape.maximum}
          minLength={shape.minLength}
          maxLength={shape.maxLength}
        />
      )}
      {help}
    </div>
  );
}

/** `undefined` leaves the field out. */
function valueOf(field: Schema["Field"], entered: FormDataEntryValue[]): unknown {
  const shape = shapeOf(field);
  const text = asText(entered[0]);
  if (shape.type === "boolean") return entered.length > 0;
  if (shape.type === "array") return entered;
  if (!text) return undefined;
  if (shape.format === "date-time") return new Date(text).toISOString();
  return isNumber(shape) ? Number(text) : text;
}

/** Each value, with its caption. */
function optionsOf(shape: Options): (readonly [string, string])[] {
  const titled = listed(shape.oneOf ?? shape.anyOf).map((it) => [it.const, it.title]);
  const bare = listed(shape.enum).map((value, at) => [value, shape.enumNames?.[at]]);
  return [...titled, ...bare].map(([value, title]) => [asText(value), asText(title ?? value)]);
}

// A server may send anything where the protocol asks for an object, a list or a text.
const shapeOf = (field: Schema["Field"]): Shape => Object(field.schema) as Shape;
const listed = <T,>(list: T[] | undefined): T[] =>
  Array.isArray(list) ? list.filter(Boolean) : [];
const asText = (value: unknown): string =>
  typeof value === "string" || typeof value === "number" ? String(value) : "";
const isNumber = (shape: Shape): boolean => shape.type === "number" || shape.type === "integer";
