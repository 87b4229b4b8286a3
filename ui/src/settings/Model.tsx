import { type ReactNode, useState } from "react";

import { api } from "../api/client";
import { useSettings } from "../api/queries";
import { Button } from "../parts/Button";
import { Confirm } from "../parts/Dialog";
import { tell } from "../parts/Toasts";
import { useText } from "../text";
import { ModelForm } from "./ModelForm";

export function Model(): ReactNode {
  const t = useText();
  const settings = useSettings().data;
  const [isForgetting, setForgetting] = useState(false);
  if (!settings) return null;
  return (
    <>
      <p className="muted">
        {settings.model
          ? t("model_current", { name: settings.model.replace(/^\w+:/, "") })
          : t("model_none")}
      </p>
      <ModelForm settings={settings} onSaved={() => tell(t("model_works"))}>
        {settings.model && <Button onClick={() => setForgetting(true)}>{t("model_forget")}</Button>}
      </ModelForm>
      {isForgetting && (
        <Confirm
          title={t("model_forget")}
          verb={t("remove")}
          action={() => api.DELETE("/api/settings/model")}
          onClose={() => setForgetting(false)}
        >
          {t("model_forget_why")}
        </Confirm>
      )}
    </>
  );
}
