$("#tab-" + location.hash.slice(1)).show();
