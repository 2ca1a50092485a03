setTimeout(retry, 1000 + Math.random() * 9000);
