/** Every stored time comes from the one clock that the application is given. */
export type Clock = () => Date;
