// Who is signed in to the pages, in which browser, and until when.

import { EventEmitter } from "node:events";
import type { Course } from "../model/course.js";
import { type SignIn, SignInRecords } from "../store/sign-ins.js";
import { hashOf, newToken } from "../store/tokens.js";
import { holderOf, isLockedOut, staffOf } from "./access.js";

export const LEARNER_DAYS = 30;
const STAFF_IDLE_MINUTES = 30;

/** What a request's cookies say. */
export interface Browser {
  /** Of its sign-in, which may have ended. Empty if it has none. */
  secret: string;
  /** Tells it from other browsers, and gives no rights. */
  id: string;
}

export interface SignIns {
  /** Whom this link would sign in. */
  holderOfLink(token: string, browser: Browser): string | undefined;
  /** For a link that has a holder. Gives the secret for the cookie. */
  begin(token: string, holder: string, browser: Browser): string;
  holderIn(browser: Browser): string | undefined;
  /** The person has done something, and so is not idle. */
  noteUse(browser: Browser): void;
  signOut(browser: Browser): void;
  /** Returns what ends the watch. A revocation is not told here: it is a change to the class. */
  watchEnd(browser: Browser, listener: () => void): () => void;
}

/** For `lab web`: one person, for as long as the process lives. */
export function soleSignIn(holder: string, ownToken: string): SignIns {
  let secret = newToken();
  return {
    holderOfLink: (token) => (hashOf(token) === hashOf(ownToken) ? holder : undefined),
    begin: () => secret,
    holderIn: (browser) => (hashOf(browser.secret) === hashOf(secret) ? holder : undefined),
    noteUse() {},
    signOut() {
      secret = newToken();
    },
    watchEnd: () => () => {},
  };
}

/** A class's computers are shared, so a browser is one person's at a time. */
export class ClassSignIns implements SignIns {
  private readonly records: SignInRecords;
  /** By a sign-in's hash. */
  private readonly ends = new EventEmitter().setMaxListeners(0);

  constructor(private readonly course: Course) {
    this.records = new SignInRecords(course.database);
  }

  /** A link that is used up or replaced still leads to the sign-in that it began. */
  holderOfLink(token: string, browser: Browser): string | undefined {
    const [link, present] = [hashOf(token), this.find(browser)];
    return present?.link === link ? present.holder : holderOf(this.course, link);
  }

  begin(token: string, holder: string, browser: Browser): string {
    const [link, present] = [hashOf(token), this.find(browser)];
    // Their other tabs then carry on undisturbed.
    const secret = present?.holder === holder ? browser.secret : newToken();
    this.course.database.transaction(() => {
      this.end(this.allIn(browser).filter((each) => each.holder !== holder));
      const launchEndsAt = present?.link === link ? present.launchEndsAt : this.course.tokens.useUpIfLaunched(link);
      this.extend({ hash: hashOf(secret), holder, link, browser: browser.id, launchEndsAt });
    });
    return secret;
  }

  holderIn(browser: Browser): string | undefined {
    return this.find(browser)?.holder;
  }

  noteUse(browser: Browser): void {
    const signIn = this.find(browser);
    if (signIn && staffOf(this.course, signIn.holder)) this.extend(signIn);
  }

  watchEnd({ secret }: Browser, listener: () => void): () => void {
    const hash = hashOf(secret);
    this.ends.on(hash, listener);
    return () => void this.ends.off(hash, listener);
  }

  signOut(browser: Browser): void {
    this.end(this.allIn(browser));
  }

  endLapsed(): void {
    this.end(this.records.lapsed(this.course.now()));
  }

  private find({ secret }: Browser): SignIn | undefined {
    const signIn = this.records.find(hashOf(secret), this.course.now());
    return signIn && !isLockedOut(this.course.find(signIn.holder)) ? signIn : undefined;
  }

  private allIn(browser: Browser): SignIn[] {
    const present = this.find(browser);
    return [...this.records.inBrowser(browser.id), ...(present ? [present] : [])];
  }

  private extend(signIn: Omit<SignIn, "endsAt">): void {
    const { holder, launchEndsAt } = signIn;
    const lifeMs = staffOf(this.course, holder) ? STAFF_IDLE_MINUTES * 60_000 : LEARNER_DAYS * 86_400_000;
    const endsAt = new Date(this.course.app.clock().getTime() + lifeMs).toISOString();
    this.records.save({ ...signIn, endsAt: launchEndsAt && launchEndsAt < endsAt ? launchEndsAt : endsAt });
  }

  private end(signIns: SignIn[]): void {
    for (const { hash } of signIns) {
      this.records.remove(hash);
      this.ends.emit(hash);
    }
  }
}
