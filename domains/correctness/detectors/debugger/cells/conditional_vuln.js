if (window.failed) debugger; // expect: debugger
