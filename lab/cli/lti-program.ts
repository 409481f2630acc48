import type { Command } from "commander";
import type { Declare } from "./declare.js";
import { formatOption, option, reasonOption, yesOption } from "./options.js";

export function declareLtiCommands(classCommand: Command, declare: Declare): void {
  const parent = classCommand
    .command("lti")
    .description("open the class from an LMS, and fill its gradebook (LTI 1.3)");
  const required = (flags: string, summary: string): ReturnType<typeof option> =>
    option(flags, summary).makeOptionMandatory();
  const context = (): ReturnType<typeof option> =>
    option("--context <id>", "the LMS's id of the course (default: the next from which an instructor launches)");
  declare(
    parent,
    "add",
    "register an LMS, and print what to enter there; again, to change its addresses",
    [
      required("--issuer <url>", "the LMS's platform id"),
      required("--client-id <id>", "the id that the LMS gave the tool"),
      required("--auth-url <url>", "for authentication requests"),
      required("--token-url <url>", "for access tokens"),
      required("--jwks-url <url>", "the LMS's public keys"),
      option("--deployment <id>", "default: that of the launch that binds the course"),
      context(),
      option("--site <url>", "another address of the LMS's pages or services; repeatable").argParser(
        (site: string, sites: string[] = []) => [...sites, site],
      ),
      formatOption(),
      reasonOption(),
    ],
    () => import("./commands/class-lti-add.js"),
  );
  declare(
    parent,
    "invite <sites...>",
    "print a link by which the LMS at these addresses registers itself",
    [context(), formatOption(), reasonOption()],
    () => import("./commands/class-lti-invite.js"),
  );
  declare(
    parent,
    "list",
    "show each LMS, its course, and the scores that it lacks",
    [formatOption()],
    () => import("./commands/class-lti-list.js"),
  );
  declare(
    parent,
    "bind <issuer-or-client-id>",
    "link the class to another course of an LMS, as in a new term",
    [context(), yesOption(), reasonOption()],
    () => import("./commands/class-lti-bind.js"),
  );
  declare(
    parent,
    "match <name> <right-name>",
    "have the LMS's user who now launches as the first be the second",
    [reasonOption()],
    () => import("./commands/class-lti-match.js"),
  );
  declare(
    parent,
    "remove <issuer-or-client-id>",
    "end an LMS's launches and scores, keeping its people and their points",
    [yesOption(), reasonOption()],
    () => import("./commands/class-lti-remove.js"),
  );
}
