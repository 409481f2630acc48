import type { Command, Option } from "commander";
import { declare, FORMAT, option, REASON, YES } from "./options.js";

const CONTEXT = option(
  "--context <id>",
  "the LMS's id of the course (default: the next from which an instructor launches)",
);

const required = (flags: string, summary: string): Option => option(flags, summary).makeOptionMandatory();

export function declareLtiCommands(classCommand: Command): void {
  const parent = classCommand
    .command("lti")
    .description("open the class from an LMS, and fill its gradebook (LTI 1.3)");
  declare(parent, "add", "register an LMS, and print what to enter there; again, to change its addresses", [
    required("--issuer <url>", "the LMS's platform id"),
    required("--client-id <id>", "the id that the LMS gave the tool"),
    required("--auth-url <url>", "for authentication requests"),
    required("--token-url <url>", "for access tokens"),
    required("--jwks-url <url>", "the LMS's public keys"),
    option("--deployment <id>", "default: that of the launch that binds the course"),
    CONTEXT,
    option("--site <url>", "another address of the LMS's pages or services; repeatable").argParser(
      (site: string, sites: string[] = []) => [...sites, site],
    ),
    FORMAT,
    REASON,
  ]);
  declare(parent, "invite <sites...>", "print a link by which the LMS at these addresses registers itself", [
    CONTEXT,
    FORMAT,
    REASON,
  ]);
  declare(parent, "list", "show each LMS, its course, and the scores that it lacks", [FORMAT]);
  declare(parent, "bind <issuer-or-client-id>", "link the class to another course of an LMS, as in a new term", [
    CONTEXT,
    YES,
    REASON,
  ]);
  declare(parent, "match <name> <right-name>", "have the LMS's user who now launches as the first be the second", [
    REASON,
  ]);
  declare(
    parent,
    "remove <issuer-or-client-id>",
    "end an LMS's launches and scores, keeping its people and their points",
    [YES, REASON],
  );
}
