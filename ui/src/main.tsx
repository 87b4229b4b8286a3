import "pretendard/dist/web/variable/pretendardvariable-dynamic-subset.css";
import "./styles/base.css";
import "./styles/parts.css";
import "./styles/frame.css";
import "./styles/chat.css";
import "./styles/things.css";
import "./styles/rings.css";

import { QueryClientProvider } from "@tanstack/react-query";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";

import { cache } from "./api/queries";
import { linkCode, signIn } from "./api/session";
import { App } from "./App";
import { tellOfLostPictures } from "./chat/draft";
import { keepInStep } from "./refresh";
import { hearRings } from "./rings/hear";

// A link that is opened in this very tab changes only the fragment.
addEventListener("hashchange", () => linkCode() && location.reload());
// A file that misses the conversation would take the page's place.
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => event.dataTransfer?.files.length && event.preventDefault());

await signIn();
keepInStep();
hearRings();
tellOfLostPictures();

createRoot(document.body.appendChild(document.createElement("div"))).render(
  <StrictMode>
    <QueryClientProvider client={cache}>
      <App />
    </QueryClientProvider>
  </StrictMode>,
);
