export const connection = {
  connection: {
    down: "Jipsa isn't running. Start it again, and this page will carry on by itself.",
    signedOut: "Open Jipsa to sign in",
    signedOutWhy:
      "This page signs in through a link that works once. Start the Jipsa app, or run “jipsa” in a terminal, and a signed-in page will open.",
    broken: "Jipsa can't read its settings",
    pictureLost: (name: string): string =>
      `Attach ${name} again. A picture isn't kept until it is sent.`,
    retry: "Try again",
  },
};
