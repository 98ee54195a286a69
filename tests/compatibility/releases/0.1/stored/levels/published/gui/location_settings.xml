<?xml version="1.0" encoding="utf-8"?>
<LocationSettings>
  <locations>
    <Location><start>1</start><end>1</end><name>Porch</name></Location>
    <Location><start>2</start><end>2</end><name>Loft</name></Location>
  </locations>
</LocationSettings>
