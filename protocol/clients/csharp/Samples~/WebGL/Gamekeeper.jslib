// The browser's half of BrowserTransport.cs.
mergeInto(LibraryManager.library, {
  $gamekeeperSockets: {},

  GamekeeperOpen__deps: ["$gamekeeperSockets"],
  GamekeeperOpen: function (id, url, reporter) {
    function tell(report, text) {
      var length = lengthBytesUTF8(text);
      var utf8 = _malloc(length + 1);
      stringToUTF8(text, utf8, length + 1);
      {{{ makeDynCall('viiii', 'reporter') }}}(id, report, utf8, length);
      _free(utf8);
    }
    try {
      var socket = (gamekeeperSockets[id] = new WebSocket(UTF8ToString(url)));
      socket.onopen = function () { tell(0, ""); };
      socket.onmessage = function (event) { tell(1, event.data); };
      socket.onclose = function (event) { tell(event.code, event.reason); };
    } catch (error) {
      // Such as a ws:// address on an https:// page.
      tell(1006, error.message);
    }
  },

  GamekeeperSend__deps: ["$gamekeeperSockets"],
  GamekeeperSend: function (id, text) {
    var socket = gamekeeperSockets[id];
    if (socket.readyState === WebSocket.OPEN) socket.send(UTF8ToString(text));
  },

  GamekeeperClose__deps: ["$gamekeeperSockets"],
  GamekeeperClose: function (id) {
    if (gamekeeperSockets[id]) gamekeeperSockets[id].close();
    delete gamekeeperSockets[id];
  },
});
