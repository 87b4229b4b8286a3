import type { components } from "./schema";

export type Schema = components["schemas"];
export type Report = Schema["Report"];
export type TurnEvent = Schema["Event"];
export type Arguments = Record<string, unknown>;

export const isRecord = (value: unknown): value is Arguments =>
  typeof value === "object" && value !== null && !Array.isArray(value);
