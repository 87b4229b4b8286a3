/* global window */

// Runs before the page, in the main window and the widget.
{
  /** @type {(command: string, args?: object) => Promise<unknown>} */
  const invoke = (command, args) => window.__TAURI_INTERNALS__.invoke(command, args);

  window.jipsaShell = Object.freeze({
    pickFolder: () => invoke("pick_folder"),
    play: (video, t) => invoke("play", { video, t }),
    openLink: (url) => invoke("open_link", { url }),
    needsAnswer: (text) => invoke("needs_answer", { text }),
    hideWidget: () => invoke("hide_widget"),
    openMain: (conversation) => invoke("open_main", { conversation }),
  });
}
