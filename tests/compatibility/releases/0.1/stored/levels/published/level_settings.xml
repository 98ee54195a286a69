<?xml version="1.0" encoding="utf-8"?>
<LevelSettings>
  <About>
    <title>Bells &amp; Ropes</title>
    <ending_screen>2</ending_screen>
    <StartData><Position><X>180</X><Y>290</Y></Position></StartData>
  </About>
</LevelSettings>
