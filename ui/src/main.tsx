import { signIn } from "./api/session";

await signIn();
