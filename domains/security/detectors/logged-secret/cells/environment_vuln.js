console.log("starting with", process.env); // expect: logged-secret
