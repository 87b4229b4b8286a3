import { Check, Copy, LoaderCircle, type LucideIcon } from "lucide-react";
import { type ComponentProps, type ReactNode, useState } from "react";

import { useText } from "../text";
import { complain } from "./Toasts";

interface Props extends ComponentProps<"button"> {
  look?: "primary" | "plain" | "quiet" | "danger";
  icon?: LucideIcon;
  /** Shows that it is at work. Unlike `disabled`, this leaves the keyboard's focus on it. */
  busy?: boolean;
}

export function Button({ look = "plain", icon: Icon, busy, children, ...rest }: Props): ReactNode {
  return (
    <button
      type="button"
      {...rest}
      className={`button ${look} ${rest.className ?? ""}`}
      aria-disabled={busy}
      onClick={busy ? (event) => event.preventDefault() : rest.onClick}
    >
      {busy ? <Spinner /> : Icon && <Icon />}
      {children}
    </button>
  );
}

export function IconButton({ label, ...rest }: Props & { label: string }): ReactNode {
  return <Button look="quiet" className="icon" aria-label={label} title={label} {...rest} />;
}

export function Spinner(): ReactNode {
  return <LoaderCircle className="spinner" />;
}

/** An icon alone, unless it is given a `caption`. */
export function CopyButton({ value, caption }: { value: string; caption?: string }): ReactNode {
  const t = useText();
  const [copied, setCopied] = useState(false);
  const copy = (): void =>
    void navigator.clipboard.writeText(value).then(() => {
      setCopied(true);
      setTimeout(() => setCopied(false), 1500);
    }, complain);
  const icon = copied ? Check : Copy;
  return caption ? (
    <Button look="primary" icon={icon} onClick={copy}>
      {copied ? t("copied") : caption}
    </Button>
  ) : (
    <IconButton icon={icon} label={copied ? t("copied") : t("copy")} onClick={copy} />
  );
}
