import { type ReactNode, useState } from "react";

import { api } from "../api/client";
import { useChange } from "../api/queries";
import type { Schema } from "../api/types";
import { Button } from "../parts/Button";
import { Disclosure } from "../parts/Disclosure";
import { Choice, Field, Form } from "../parts/fields";
import { Link } from "../parts/Link";
import { Trouble } from "../parts/Trouble";
import { useText } from "../text";
import { Switch } from "./Switch";

const HOST = /^(\w+:\/\/[^/?#]+)/;

interface Props {
  settings: Schema["Preferences"];
  onSaved: () => void;
  /** Buttons beside the one that saves. */
  children: ReactNode;
}

/** The service tries the model with one small request, and keeps it only if it answers. */
export function ModelForm({ settings, onSaved, children }: Props): ReactNode {
  const t = useText();
  const [current, ...parts] = settings.model?.split(":") ?? [];
  // One provider's key and address must never go to another.
  const fieldsOf = (id: string): Record<"id" | "name" | "url" | "key", string> =>
    id === current
      ? { id, name: parts.join(":"), url: settings.model_url ?? "", key: "" }
      : { id, name: "", url: "", key: "" };
  const offered = settings.providers.find((it) => it.key_variable) ?? settings.providers[0];
  const [form, setForm] = useState(fieldsOf(current ?? offered?.id ?? ""));
  const provider = settings.providers.find(({ id }) => id === form.id);
  const hasGeminiKey = settings.providers.some((it) => it.id === "gemini" && it.key_variable);
  const hostOf = (url?: string | null): string | undefined =>
    HOST.exec(url?.trim() ? url.trim() : (provider?.default_url ?? ""))?.[1];
  const keepsKey = form.id === current && hostOf(form.url) === hostOf(settings.model_url);

  const save = useChange(async ({ id, name, url, key }: typeof form) => {
    const model = name.trim() ? `${id}:${name.trim()}` : id;
    await api.PUT("/api/settings/model", { body: { model, url: url.trim() || null, key } });
    setForm({ id, name, url, key: "" });
    onSaved();
  });
  const particulars = (
    <div className="stack">
      <Field
        label={t("model_name")}
        value={form.name}
        required={!provider?.default_model}
        placeholder={provider?.default_model ?? undefined}
        onChange={(name) => setForm({ ...form, name })}
      />
      <Field
        label={t("model_url")}
        value={form.url}
        required={!provider?.default_url}
        placeholder={provider?.default_url ?? "http://127.0.0.1:8080/v1"}
        onChange={(url) => setForm({ ...form, url })}
      />
    </div>
  );
  return (
    <Form onSubmit={() => save.mutate(form)}>
      <Choice
        label={t("model_provider")}
        options={Object.fromEntries(
          settings.providers.map(({ id }) => [id, t.word("model_providers", id) ?? id]),
        )}
        value={form.id}
        onChange={(id) => {
          setForm(fieldsOf(id));
          save.reset();
        }}
      />
      {!provider?.default_model && particulars}
      <div className="stack tight">
        <Field
          label={provider?.key_page ? t("model_key") : t("optional", { label: t("model_key") })}
          type="password"
          value={form.key}
          placeholder={keepsKey ? t("model_key_kept") : undefined}
          onChange={(key) => setForm({ ...form, key })}
          onPaste={(event) => {
            if (!provider?.default_model) return;
            // A key is pasted whole, and is all that was missing.
            event.preventDefault();
            const pasted = { ...form, key: event.clipboardData.getData("text/plain").trim() };
            setForm(pasted);
            save.mutate(pasted);
          }}
        />
        {provider?.key_variable && form.id !== current && (
          <p className="details">{t("model_key_found", { variable: provider.key_variable })}</p>
        )}
        {provider?.key_page && (
          <p className="details">
            <Link to={provider.key_page}>{t("model_get_key")}</Link>
          </p>
        )}
      </div>
      {provider?.default_model && <Disclosure summary={t("model_more")}>{particulars}</Disclosure>}
      <p className="details">{t("model_privacy")}</p>
      {(form.id === "gemini" || hasGeminiKey) && (
        <Switch setting="keep_drawings" on={settings.keep_drawings}>
          {t("model_keep_drawings")}
        </Switch>
      )}
      <Trouble error={save.error} />
      <footer>
        {children}
        <Button type="submit" look="primary" busy={save.isPending}>
          {t("model_try")}
        </Button>
      </footer>
    </Form>
  );
}
