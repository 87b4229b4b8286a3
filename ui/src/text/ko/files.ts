import type { files as en } from "../en/files";
import { number } from "./number";

export const files: typeof en = {
  welcome: {
    step: (n, of) => `${of}단계 중 ${n}단계`,
    title: "반갑습니다, 집사입니다",
    lead: "집사가 찾아볼 폴더를 골라 주세요. 파일은 이 컴퓨터 안에서 읽고 보관합니다.",
    download: "뜻으로 검색할 수 있도록 작은 모델을 한 번 내려받습니다.",
    modelTitle: "원하시면 모델을 연결하세요",
    modelLead:
      "프로그램 열기, 파일 찾기, 영상 재생은 모델 없이도 됩니다. 모델이 있으면 질문에 답하고 더 복잡한 일도 처리합니다.",
    skip: "나중에 하기",
  },

  things: {
    open: "열기",
    openNamed: (name) => `${name} 열기`,
    reveal: "폴더에서 보기",
    openAnyway: "그래도 열기",
    mayRun: "이 파일을 열까요?",
    noFiles: "맞는 파일이 없습니다.",
    noFolders: "찾아볼 폴더가 아직 없습니다.",
    stillReading: "아직 읽지 않은 파일은 이름으로만 찾습니다.",
    moreFiles: (n) => `맞는 파일이 ${number(n)}개 더 있습니다.`,
    play: (title) => `${title} 재생`,
    playFrom: (time) => `${time}부터 재생`,
    player: "영상 플레이어",
    views: (n) => `조회수 ${n}회`,
    picture: "만든 이미지",
    edit: "이 이미지 고치기",
  },

  folders: {
    lead: "집사가 찾아보는 폴더입니다. 켜져 있는 동안 바뀐 내용을 바로 반영합니다.",
    known: { documents: "문서", desktop: "바탕 화면", downloads: "다운로드" },
    add: "폴더 추가",
    other: "다른 폴더",
    path: "폴더",
    up: "상위 폴더",
    go: "이동",
    choose: "이 폴더 선택",
    empty: "하위 폴더가 없습니다.",
    removeWhy: "이 폴더를 검색 대상에서 뺍니다. 파일은 그대로 둡니다.",
    states: {
      offline: "폴더가 없거나 드라이브가 빠져 있음",
      reading: "읽는 중",
      embedding: "낱말 검색 가능, 뜻을 익히는 중",
      ready: "최신 상태",
    },
    files: (n) => `파일 ${number(n)}개`,
    newest: (when) => `마지막 변경 ${when}`,
    skipped: (n) => `이름으로만 찾는 파일 ${number(n)}개`,
    moreSkipped: (n) => `그 밖에 ${number(n)}개`,
    reasons: {
      encrypted: "암호가 걸림",
      no_text: "비었거나 스캔본",
      too_large: "너무 큼",
      unreadable: "읽을 수 없음",
    },
  },
};
