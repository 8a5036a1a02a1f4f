// The one error that the client rejects with.

export class GamekeeperError extends Error {
  /**
   * @param {string} code
   * @param {string} message
   * @param {number} [closeCode]
   */
  constructor(code, message, closeCode) {
    super(message);
    this.name = "GamekeeperError";
    /** Stable: the server's code, such as `room_full`, or one of the client's own. */
    this.code = code;
    /** The WebSocket close code, when the connection ended. */
    this.closeCode = closeCode;
  }
}
