/** Why a call was refused. A refused call changes nothing. */
export class TaluxError extends Error {
  override readonly name = "TaluxError";
}
