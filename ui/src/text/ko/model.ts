import type { model as en } from "../en/model";

export const model: typeof en = {
  model: {
    current: (name) => `${name} 모델을 쓰고 있습니다.`,
    none: "연결된 모델이 없습니다. 일상 명령과 파일 검색은 모델 없이도 됩니다.",
    provider: "제공사",
    providers: {
      gemini: "Gemini",
      openai: "OpenAI",
      anthropic: "Anthropic",
      groq: "Groq",
      ollama: "Ollama",
      compatible: "기타",
    },
    key: "API 키",
    keyKept: "비워 두면 저장된 키를 씁니다",
    keyFound: (variable: string): string =>
      `${variable}에서 키를 찾았습니다. 이 키를 쓰려면 비워 둔 채로 저장하세요.`,
    keepDrawings: "이어서 편집할 수 있도록 Gemini가 그린 이미지를 최대 55일 보관하게 하기",
    drawingKept: "Gemini에 사본이 보관됩니다",
    getKey: "키 발급받기",
    name: "모델",
    url: "주소",
    more: "모델과 주소",
    privacy:
      "입력한 문장과 답에 필요한 대목은 이 제공사로 전송됩니다. 이미지에는 Gemini나 OpenAI 키가 필요합니다.",
    try: "확인하고 저장",
    works: "잘 됩니다.",
    forget: "모델과 키 삭제",
    forgetWhy: "집사가 저장한 API 키를 모두 지웁니다.",
  },
};
