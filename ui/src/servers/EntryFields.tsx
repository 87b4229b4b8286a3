import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";

import { Button, IconButton } from "../parts/Button";
import { Choice, CodeField, Field } from "../parts/fields";
import { useText } from "../text";
import type { Fields, Pair } from "./entry";

export function EntryFields(props: {
  fields: Fields;
  onChange: (fields: Fields) => void;
}): ReactNode {
  const t = useText();
  const { fields } = props;
  const set = (change: Partial<Fields>): void => props.onChange({ ...fields, ...change });
  return (
    <>
      <Choice
        label={t("servers_kind")}
        options={t.table("servers_kinds")}
        value={fields.kind}
        onChange={(kind) => set({ kind })}
      />
      {fields.kind === "local" ? (
        <>
          <Field
            label={t("servers_command")}
            required
            placeholder="npx"
            value={fields.command}
            onChange={(command) => set({ command })}
          />
          <CodeField
            label={t("servers_args")}
            rows={3}
            value={fields.args}
            onChange={(args) => set({ args })}
          />
          <Pairs label={t("servers_env")} pairs={fields.env} onChange={(env) => set({ env })} />
        </>
      ) : (
        <>
          <Field
            label={t("servers_url")}
            required
            placeholder="https://"
            value={fields.url}
            onChange={(url) => set({ url })}
          />
          <Pairs
            label={t("servers_headers")}
            pairs={fields.headers}
            onChange={(headers) => set({ headers })}
          />
        </>
      )}
    </>
  );
}

function Pairs(props: {
  label: string;
  pairs: Pair[];
  onChange: (pairs: Pair[]) => void;
}): ReactNode {
  const t = useText();
  const { label, pairs, onChange } = props;
  return (
    <fieldset className="field">
      <legend>{label}</legend>
      {pairs.map((pair, at) => (
        <div key={at} className="row bottom">
          <Field
            label={t("servers_pair_name")}
            value={pair.name}
            onChange={(name) => onChange(pairs.with(at, { ...pair, name }))}
          />
          <Field
            label={t("servers_pair_value")}
            type="password"
            placeholder={pair.saved && t("servers_saved_value")}
            value={pair.value}
            onChange={(value) => onChange(pairs.with(at, { ...pair, value }))}
          />
          <IconButton
            icon={X}
            label={t("remove_named", { name: pair.name })}
            onClick={() => onChange(pairs.toSpliced(at, 1))}
          />
        </div>
      ))}
      <Button
        look="quiet"
        icon={Plus}
        onClick={() => onChange([...pairs, { name: "", value: "" }])}
      >
        {t("servers_add_pair")}
      </Button>
    </fieldset>
  );
}
