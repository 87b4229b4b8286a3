import { Menu } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { create } from "zustand";

import { isWidget } from "../shell";
import { useText } from "../text";
import { IconButton } from "./Button";

/** Whether the sidebar is pulled over a narrow window. */
export const useDrawer = create(() => false);

export function Header({ title, children }: { title: string; children?: ReactNode }): ReactNode {
  const t = useText();
  const isOpen = useDrawer();
  useEffect(() => {
    document.title = title === t("name") ? title : `${title} · ${t("name")}`;
  }, [title, t]);
  return (
    <header className="header">
      {!isWidget && (
        <IconButton
          className="icon narrow-only"
          icon={Menu}
          label={t("sidebar_menu")}
          aria-expanded={isOpen}
          onClick={() => useDrawer.setState(true)}
        />
      )}
      <h1>{title}</h1>
      {children}
    </header>
  );
}
