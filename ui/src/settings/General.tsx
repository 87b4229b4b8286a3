import { useMutation } from "@tanstack/react-query";
import { Check, CircleAlert, Info } from "lucide-react";
import fontLicence from "pretendard/dist/LICENSE.txt?url";
import type { ReactNode } from "react";

import { api, body } from "../api/client";
import { useChange, useSettings } from "../api/queries";
import { useLocal } from "../local";
import { Button } from "../parts/Button";
import { Cure } from "../parts/Cure";
import { Choice } from "../parts/fields";
import { Link } from "../parts/Link";
import { Trouble } from "../parts/Trouble";
import { LANGUAGES, ownName, useText } from "../text";
import { adviceOf } from "../text/format";

const CONTROL = navigator.userAgent.includes("Mac") ? "⌘" : "Ctrl";
const KEYS = {
  new: [CONTROL, "Shift", "O"],
  search: [CONTROL, "K"],
  settings: [CONTROL, ","],
  stop: ["Esc"],
  line: ["Shift", "Enter"],
};
const HEALTH = { ok: Check, warning: Info, fault: CircleAlert };

export const setLanguage = (lang: string): Promise<unknown> =>
  api.PATCH("/api/settings", { body: { lang: lang === "auto" ? "" : lang } });

export function General(): ReactNode {
  const t = useText();
  const lang = useSettings().data?.lang ?? "auto";
  const theme = useLocal((local) => local.theme);
  const language = useChange(setLanguage);
  return (
    <>
      <div className="stack tight">
        <Choice<string>
          label={t("settings_language")}
          options={{
            auto: t("settings_automatic"),
            ...Object.fromEntries(LANGUAGES.map((it) => [it, ownName(it)])),
          }}
          value={language.isPending ? language.variables : lang}
          onChange={(it) => language.mutate(it)}
        />
        <p className="details">{t("settings_language_why")}</p>
        <Trouble error={language.error} />
      </div>
      <Choice
        label={t("settings_theme")}
        options={t.table("settings_themes")}
        value={theme}
        onChange={(theme) => void useLocal.setState({ theme })}
      />
      <section className="stack tight">
        <h2>{t("settings_keys")}</h2>
        <dl className="list">
          {(Object.keys(KEYS) as (keyof typeof KEYS)[]).map((action) => (
            <div key={action} className="row">
              <dt className="grow">{t(`settings_shortcuts.${action}`)}</dt>
              <dd className="row">
                {KEYS[action].map((key) => (
                  <kbd key={key}>{key}</kbd>
                ))}
              </dd>
            </div>
          ))}
        </dl>
      </section>
      <Checkup />
      <p className="row wrap details">
        <Link to={`${location.origin}/licences.txt`}>{t("settings_licences")}</Link>
        <Link to={location.origin + fontLicence}>{t("settings_font_licence")}</Link>
      </p>
    </>
  );
}

function Checkup(): ReactNode {
  const t = useText();
  const checkup = useMutation({ mutationFn: () => body(api.GET("/api/doctor")) });
  return (
    <section className="stack tight">
      <div className="row">
        <div className="grow">
          <h2>{t("settings_checkup")}</h2>
          <p className="details">{t("settings_checkup_why")}</p>
        </div>
        <Button busy={checkup.isPending} onClick={() => checkup.mutate()}>
          {t("settings_check")}
        </Button>
      </div>
      <Trouble error={checkup.error} />
      {checkup.data && (
        <ul className="list">
          {checkup.data.checks.map((check, at) => {
            const { state, message, cure } = check;
            const Icon = HEALTH[state];
            return (
              <li key={at} className="row">
                <Icon className={state === "fault" ? "failed" : state} />
                <div className="grow">
                  {message}
                  <div className="details">
                    {adviceOf(check, t)} <Cure cure={cure} />
                  </div>
                </div>
              </li>
            );
          })}
        </ul>
      )}
    </section>
  );
}
