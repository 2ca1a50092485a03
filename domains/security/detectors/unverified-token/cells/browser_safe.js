const profile = jwtDecode(localStorage.getItem("token"));
