import { X } from "lucide-react";
import type { ReactNode } from "react";
import { create } from "zustand";

import { reportOf } from "../api/client";
import { spoken, useText } from "../text";
import { explained } from "../text/format";

const useToast = create<{ message?: string; timer?: number }>(() => ({}));

/** Says something briefly, when there is no better place for it. */
export function tell(message: string): void {
  clearTimeout(useToast.getState().timer);
  useToast.setState({ message, timer: window.setTimeout(hush, 4000 + 50 * message.length) });
}

export function complain(error: unknown): void {
  tell(explained(reportOf(error), spoken()));
}

function hush(): void {
  useToast.setState({ message: undefined });
}

export function Toasts(): ReactNode {
  const t = useText();
  const { message } = useToast();
  return (
    <div className="toasts" role="status">
      {message && (
        <p className="toast">
          {message}
          <button type="button" aria-label={t("close")} onClick={hush}>
            <X />
          </button>
        </p>
      )}
    </div>
  );
}
