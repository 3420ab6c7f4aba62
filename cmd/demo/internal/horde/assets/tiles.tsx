<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="tiles" tilewidth="16" tileheight="16" tilecount="80" columns="16">
 <image source="tiles.png" width="256" height="80"/>
 <tile id="0" type="Foundation">
  <properties>
   <property name="cost" type="int" value="40"/>
  </properties>
 </tile>
 <tile id="34" type="Solid"/>
 <tile id="35" type="Solid"/>
 <tile id="36" type="Solid"/>
 <tile id="37" type="Solid"/>
 <tile id="38" type="Solid"/>
 <tile id="39" type="Solid"/>
 <tile id="40" type="Solid"/>
 <tile id="41" type="Solid"/>
 <tile id="42" type="Solid"/>
 <tile id="43" type="Solid"/>
 <tile id="44" type="Solid"/>
 <tile id="45" type="Solid"/>
 <tile id="46" type="Solid"/>
 <tile id="47" type="Solid"/>
 <tile id="48" type="Solid"/>
 <tile id="49" type="Solid"/>
 <tile id="50" type="Solid"/>
 <tile id="51" type="Solid"/>
 <tile id="52" type="Solid"/>
 <tile id="53" type="Solid"/>
 <tile id="54" type="Solid">
  <animation>
   <frame tileid="54" duration="400"/>
   <frame tileid="55" duration="400"/>
   <frame tileid="56" duration="400"/>
   <frame tileid="55" duration="400"/>
  </animation>
 </tile>
 <tile id="55" type="Solid"/>
 <tile id="56" type="Solid"/>
 <tile id="57" type="Solid"/>
 <tile id="58" type="Solid"/>
 <tile id="59" type="Solid"/>
 <tile id="60" type="Solid"/>
 <tile id="61" type="Solid"/>
 <tile id="62" type="Solid"/>
 <tile id="63" type="Solid"/>
 <tile id="64" type="Solid"/>
 <tile id="65" type="Solid"/>
 <tile id="66" type="Solid"/>
 <tile id="67" type="Solid"/>
 <tile id="68" type="Solid"/>
 <tile id="69" type="Solid"/>
 <tile id="70" type="Solid"/>
 <tile id="71" type="Solid"/>
</tileset>
