/** What the desktop app lends the page. A browser has none of it. */
interface Shell {
  pickFolder(): Promise<string | null>;
  play(id: string, t: number): Promise<void>;
  openLink(url: string): Promise<void>;
  needsAnswer(text: string): Promise<void>;
  hideWidget(): Promise<void>;
  openMain(conversation: string | null): Promise<void>;
}

export const shell = (window as { jipsaShell?: Shell }).jipsaShell;

export const isWidget = location.pathname === "/widget";
