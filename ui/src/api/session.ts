const KEY = "jipsa.token";

export const token = (): string => localStorage.getItem(KEY) ?? "";

export const linkCode = (): string | undefined => /^#code=(\w+)$/.exec(location.hash)?.[1];

/** Spends the code in the page's address, if there is one, on a token that outlives a reload. */
export async function signIn(): Promise<void> {
  const code = linkCode();
  if (!code) return;
  history.replaceState(null, "", location.pathname);
  const response = await fetch("/api/session", {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ code, token: token() }),
  });
  if (response.ok) localStorage.setItem(KEY, ((await response.json()) as { token: string }).token);
}
