import { create } from "zustand";
import { persist } from "zustand/middleware";

interface Local {
  theme: "system" | "light" | "dark";
}

/** What only this browser needs to remember. */
export const useLocal = create(persist<Local>(() => ({ theme: "system" }), { name: "jipsa.page" }));

function paint({ theme }: Local): void {
  document.documentElement.dataset.theme = theme;
}

paint(useLocal.getState());
useLocal.subscribe(paint);
addEventListener("storage", () => void useLocal.persist.rehydrate());
