export const model = {
  model: {
    current: (name: string): string => `Jipsa uses the model “${name}”.`,
    none: "No model is set up. Everyday commands and file search work without one.",
    provider: "Provider",
    providers: {
      gemini: "Gemini",
      openai: "OpenAI",
      anthropic: "Anthropic",
      groq: "Groq",
      ollama: "Ollama",
      compatible: "Other",
    },
    key: "API key",
    keyKept: "Leave empty to keep the saved key",
    keyFound: (variable: string): string =>
      `Jipsa found a key in ${variable}. To use it, leave this empty and choose “Try and save”.`,
    keepDrawings: "Let Gemini keep its drawings for up to 55 days, so that edits can build on them",
    drawingKept: "Gemini keeps a copy",
    getKey: "Get a key",
    name: "Model",
    url: "Address",
    more: "Model and address",
    privacy:
      "Your sentences, and the passages needed for an answer, go to this provider. Images need a Gemini or OpenAI key.",
    try: "Try and save",
    works: "It works.",
    forget: "Remove model and keys",
    forgetWhy: "Jipsa will erase every API key that it has saved.",
  },
};
