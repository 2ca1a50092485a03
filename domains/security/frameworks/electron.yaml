# A renderer shows what others wrote, so the main process cannot trust its messages.
kind: ipc
routes:
  - {pattern: '$$$.ipcMain.(handle|handleOnce|on|once)($PATH, $HANDLER)', input: ["2", "3", "4", "5"]}
sets:
  opener-sinks:
    - $$$.shell.openExternal($URL)
  opened-urls:
    - parameter: {index: 0, fields: [url], passed_to: $_.setWindowOpenHandler($FUNCTION)}
    - parameter: {index: 1, passed_to: '$_.on("will-navigate|new-window", $FUNCTION)'}
