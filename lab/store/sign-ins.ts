import type { Database } from "./database.js";

/** A browser in which someone has opened their link. */
export interface SignIn {
  /** Of the secret in the browser's cookie. */
  hash: string;
  holder: string;
  /** The hash of the link's token. */
  link: string;
  /** The same for a browser's tabs and for the frames of an LMS in it, which keep their cookies apart. */
  browser: string;
  endsAt: string;
  /** Set after a launch from an LMS. No use of the sign-in takes it past this. */
  launchEndsAt: string | null;
}

/** `Tokens` also removes these, along with the tokens that it revokes. */
export class SignInRecords {
  constructor(private readonly database: Database) {}

  find(hash: string, now: string): SignIn | undefined {
    return this.database.all<SignIn>("SELECT * FROM signIns WHERE hash = ? AND endsAt > ?", [hash, now])[0];
  }

  inBrowser(browser: string): SignIn[] {
    return this.database.all("SELECT * FROM signIns WHERE browser = ?", [browser]);
  }

  lapsed(now: string): SignIn[] {
    return this.database.all("SELECT * FROM signIns WHERE endsAt <= ?", [now]);
  }

  save(signIn: SignIn): void {
    this.database.insert("signIns", { ...signIn }, "OR REPLACE");
  }

  remove(hash: string): void {
    this.database.run("DELETE FROM signIns WHERE hash = ?", [hash]);
  }
}
