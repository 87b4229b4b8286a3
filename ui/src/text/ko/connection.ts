import type { connection as en } from "../en/connection";

export const connection: typeof en = {
  connection: {
    down: "집사가 꺼져 있습니다. 다시 실행하면 이 화면이 알아서 이어집니다.",
    signedOut: "집사를 실행해 주세요",
    signedOutWhy:
      "이 화면은 한 번만 쓸 수 있는 링크로 로그인합니다. 집사 앱을 켜거나 터미널에서 ‘jipsa’를 실행하면 로그인된 화면이 열립니다.",
    broken: "설정을 읽을 수 없습니다",
    pictureLost: (name: string) =>
      `${name} 사진을 다시 첨부해 주세요. 사진은 보내기 전에는 보관하지 않습니다.`,
    retry: "다시 시도",
  },
};
