// A server's own question, as a form made from the JSON Schema of each field.

import { type ReactNode, useId, useState } from "react";

import type { Schema } from "../api/types";
import { Button } from "../parts/Button";
import { toggled } from "../parts/fields";
import { Link } from "../parts/Link";
import { settle } from "../parts/presses";
import { type Text, useText } from "../text";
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
  minItems?: number;
  maxItems?: number;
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
          {fields.length ? t("question_accept") : t("question_agree")}
        </Button>
        <Button onClick={() => onReply({ action: "decline" })}>{t("question_decline")}</Button>
      </div>
    </form>
  );
}

interface ControlProps {
  name: string;
  field: Schema["Field"];
}

function Control({ name, field }: ControlProps): ReactNode {
  const t = useText();
  const id = useId();
  const shape = shapeOf(field);
  if (shape.type === "boolean" || shape.type === "array")
    return <Boxes name={name} field={field} />;

  const options = optionsOf(shape);
  const common = { id, name, required: field.required, defaultValue: shownDefault(shape) };
  return (
    <div className="field">
      <label htmlFor={id}>{labelOf(field, t)}</label>
      {options.length ? (
        <select {...common}>
          <option value="">{t("question_choose")}</option>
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
          step={shape.type === "number" || shape.format === "date-time" ? "any" : undefined}
          min={shape.minimum}
          max={shape.maximum}
          minLength={shape.minLength}
          maxLength={shape.maxLength}
        />
      )}
      <p className="details">{asText(shape.description)}</p>
    </div>
  );
}

/** One box for yes or no, or one for each element that a list may hold. */
function Boxes({ name, field }: ControlProps): ReactNode {
  const t = useText();
  const shape = shapeOf(field);
  const isList = shape.type === "array";
  const boxes = isList ? optionsOf(shape.items ?? shape) : [["true", titleOf(field)] as const];
  const [ticked, setTicked] = useState([shape.default].flat().map(String));

  const count = boxes.filter(([value]) => ticked.includes(value)).length;
  const { minItems = 0, maxItems = Infinity } = shape;
  const isTooFew = count < minItems && (field.required || count > 0);
  const isTooMany = count > maxItems;
  const fault = isTooFew
    ? t("question_at_least", { count: minItems })
    : isTooMany && t("question_at_most", { count: maxItems });
  return (
    <fieldset className="field">
      <legend className={isList ? undefined : "unseen"}>{labelOf(field, t)}</legend>
      {boxes.map(([value, caption]) => (
        <label key={value} className="tick">
          <input
            ref={(box) => box?.setCustomValidity(fault || "")}
            type="checkbox"
            name={name}
            value={value}
            checked={ticked.includes(value)}
            onChange={(event) => setTicked(toggled(ticked, value, event.target.checked))}
          />
          {caption}
        </label>
      ))}
      <p className="details">{[asText(shape.description), fault].filter(Boolean).join(" ")}</p>
    </fieldset>
  );
}

/** `null` leaves the field out, and its default too. */
function valueOf(field: Schema["Field"], entered: FormDataEntryValue[]): unknown {
  const shape = shapeOf(field);
  const text = asText(entered[0]);
  if (shape.type === "boolean") return entered.length > 0;
  if (shape.type === "array") return entered.length || !shape.minItems ? entered : null;
  if (!text) return null;
  if (shape.format !== "date-time") return isNumber(shape) ? Number(text) : text;
  const isDefault = Date.parse(text) === Date.parse(shownDefault(shape));
  return isDefault ? shape.default : new Date(text).toISOString();
}

/** A field for a date and time takes only local time, with no zone. */
function shownDefault(shape: Shape): string {
  const text = asText(shape.default);
  const moment = new Date(text);
  if (shape.format !== "date-time" || isNaN(moment.getTime())) return text;
  const local = new Date(moment.getTime() - moment.getTimezoneOffset() * 60_000);
  return local.toISOString().slice(0, "YYYY-MM-DDTHH:MM:SS".length);
}

const titleOf = (field: Schema["Field"]): string => asText(shapeOf(field).title) || field.name;

const labelOf = (field: Schema["Field"], t: Text): string =>
  field.required ? titleOf(field) : t("optional", { label: titleOf(field) });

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
