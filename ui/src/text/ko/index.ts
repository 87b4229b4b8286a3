import type { Text } from "../en";
import { chat } from "./chat";
import { connection } from "./connection";
import { files } from "./files";
import { model } from "./model";
import { servers } from "./servers";

export const ko: Text = {
  lang: "ko",
  name: "집사",
  justNow: "방금",
  back: "뒤로",
  cancel: "취소",
  close: "닫기",
  copy: "복사",
  copied: "복사했습니다",
  next: "계속",
  remove: "삭제",
  removeNamed: (name) => `${name} 삭제`,
  save: "저장",
  showAll: "모두 보기",
  showMore: (n) => `${n}개 더 보기`,
  optional: "선택",

  settings: {
    title: "설정",
    sections: {
      general: "일반",
      model: "모델",
      folders: "폴더",
      routines: "루틴",
      log: "기록",
      agents: "다른 에이전트",
    },
    language: "언어",
    automatic: "자동",
    languageWhy: "자동으로 두면 입력하신 언어로 답합니다.",
    theme: "화면",
    themes: { system: "자동", light: "밝게", dark: "어둡게" },
    keys: "단축키",
    shortcuts: {
      new: "새 대화",
      search: "대화 검색",
      settings: "설정",
      stop: "중지",
      line: "줄 바꿈",
    },
    checkup: "점검",
    checkupWhy: "모델, 데스크톱, 색인, 서버가 잘 되는지 확인합니다.",
    check: "지금 점검",
    licences: "오픈 소스 라이선스",
    fontLicence: "글꼴 라이선스",
  },

  agents: {
    lead: "집사의 도구를 다른 비서에게도 빌려줄 수 있습니다. 아래 내용을 그 비서의 설정에 넣고 다시 시작하세요.",
    client: "비서",
    file: "넣을 파일",
    copy: "설정 복사",
  },

  ...connection,
  ...chat,
  ...files,
  ...model,
  ...servers,
};
