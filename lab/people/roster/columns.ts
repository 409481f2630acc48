/** Headers as spreadsheets and LMSs write them. Moodle translates its own. */
const HEADERS = {
  id: "ID, Student ID, Learner ID, User ID, 学籍番号, 学生番号, 학번",
  username: `Username, User, Login, Login ID, SIS Login ID, ユーザ名, ユーザー名, 아이디, 用户名, Anmeldename, Benutzername,
    Nom d'utilisateur, Nombre de usuario, Gebruikersnaam`,
  email: `Email, Email address, Mail, メール, メールアドレス, 이메일, 이메일 주소, 电子邮件地址, 电子邮箱, E-Mail-Adresse,
    Adresse de courriel, Courriel, Dirección de correo, Correo electrónico, Endereço de email, Indirizzo email, E-mailadres`,
  sisId: `SIS User ID, SIS ID, ID number, Student number, OrgDefinedId, IDナンバー, 学号, ID-Nummer, Matrikelnummer,
    Numéro d'identification, Número de ID`,
  canvasId: "Canvas ID, Canvas User ID",
  name: "Name, Full name, Student, Student name, Display name, 氏名, 名前, 이름, 성명, 姓名",
  firstName: "First name, Given name, 名, Vorname, Prénom, Nombre, Nome, Voornaam",
  lastName: `Last name, Surname, Family name, 姓, 성, Nachname, Nom, Nom de famille, Apellido(s), Apellido, Sobrenome,
    Cognome, Achternaam`,
  section: "Section, Group, Groups, グループ, 그룹, Gruppe, Gruppen, Groupes, Grupos, Gruppi, Groepen",
  role: "Role, Roles, Role1, Role name, Course role, Enrollment type, ロール, 역할, 角色, Rolle, Rollen, Rôle, Rôles, Rol",
  key: "Key, SSH key, Public key, SSH public key, Pubkey",
};

export type Column = keyof typeof HEADERS;
export const COLUMNS = Object.keys(HEADERS) as Column[];
/** What can name a learner, in order of preference. */
export const ID_COLUMNS: Column[] = ["id", "username", "email", "sisId"];

/** One way to see the file as a table: a sheet of a workbook, or text split at one separator. */
export interface Grid {
  sheet?: string;
  separator?: string;
  /** Row N is at N - 1. With a `count`, only the first rows, and none that is faulty. */
  rows(count?: number): string[][];
  isHidden?(rowNumber: number): boolean;
}

/** The headers that the instructor has named. */
export type NamedColumns = Partial<Record<Column, string>>;

/** Without case, spaces or punctuation. A header that is all punctuation stays as it is. */
export function plainHeader(header: string): string {
  const folded = header.normalize("NFKC").toLowerCase();
  return folded.replace(/[\s_.:*'’()-]/g, "") || folded;
}

const COLUMNS_BY_HEADER = new Map(
  COLUMNS.flatMap((column) => HEADERS[column].split(",").map((header) => [plainHeader(header), column] as const)),
);

export const columnFor = (header: string): Column | undefined => COLUMNS_BY_HEADER.get(plainHeader(header));

/** As `--column` spells it. */
export const columnName = (column: Column): string => column.replace(/[A-Z]/g, "-$&").toLowerCase();
